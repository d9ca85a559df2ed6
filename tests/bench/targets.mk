# Benchmarks. Each prints its time as a ratio to a baseline from the same run.

include tests/bench/tics.mk
