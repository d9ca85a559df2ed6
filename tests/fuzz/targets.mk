# libFuzzer targets, one for each NAME_fuzz.c, on the sanitized build's objects.
#
#     make fuzz [FUZZ_SECONDS=60] [FUZZ_TARGETS='orders state']
#     make test-fuzz

FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= $(sort $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c)))
FUZZERS := $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/%_fuzz)
FUZZ_SUPPORT := $(addprefix $(BUILD)/tests/fuzz/,harness.o mutator.o)

.PHONY: fuzz test-fuzz fuzzers sanitized-fuzzers

fuzz: sanitized-fuzzers
	@bash tests/fuzz/run.sh $(BUILD)/sanitized $(FUZZ_SECONDS) $(FUZZ_TARGETS)

test-fuzz: sanitized-fuzzers
	@bash tests/fuzz/run.sh $(BUILD)/sanitized briefly $(FUZZ_TARGETS)

sanitized-fuzzers: compilers
	@$(MAKE) --no-print-directory fuzzers $(SANITIZED)

fuzzers: $(FUZZERS)

$(FUZZERS): %: %.o $(FUZZ_SUPPORT) $(BUILD)/libsupport.a $(BUILD)/libhexpost.a
	$(call QUIET,link)$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARY_LIBS) \
		$(shell $(PKG_CONFIG) --libs cmocka) $(LDLIBS)
