# Tests that need hexpost built in other ways. Each of these builds also has -Werror.

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# The fuzzers link these objects too. Tracing comparisons would slow every test, and with the
# stack's depth would make a seeded run depend on addresses.
COVERAGE := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls
SANITIZED := BUILD=$(BUILD)/sanitized CC=clang WERROR=1 CFLAGS='-O1 -g $(SANITIZERS) $(COVERAGE)'
OTHER_BUILDS := $(addprefix $(BUILD)/,gcc-O0 clang-O0 clang-O2)

.PHONY: test-sanitized test-builds compilers $(OTHER_BUILDS)

compilers:
	@sh contrib/setup.sh build test compilers

# GLib's slice allocator would hide leaks. A finding must not pass for a refusal's exit code.
test-sanitized: compilers
	@G_SLICE=always-malloc ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
		$(MAKE) --no-print-directory test $(SANITIZED)

$(OTHER_BUILDS): compilers
	@$(MAKE) --no-print-directory all BUILD=$@ WERROR=1 CC=$(word 1,$(subst -, ,$(@F))) \
		CFLAGS=-$(word 2,$(subst -, ,$(@F)))

test-builds: $(BUILD)/hexpost $(OTHER_BUILDS)
	@$(TEST_ENVIRONMENT) bash tests/run.sh tests/builds/same_bytes.bats
