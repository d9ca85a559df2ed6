# Each limit, just under and far over. Apart from `make test`, because a sanitized program cannot
# start under a cap on memory.

.PHONY: test-limits
test-limits: $(BUILD)/hexpost
	@$(TEST_ENVIRONMENT) bash tests/run.sh $(sort $(wildcard tests/limits/*.bats))

# `make bench-scaling`: whether ten times the input costs at most about ten times as much.

.PHONY: bench-scaling
bench-scaling: $(BUILD)/hexpost
	@/usr/bin/python3 -B tests/bench/scaling.py $<
