# `make test`: the cmocka programs (every tests/**/*_test.c) and the bats files in tests/cli.

UNIT_SOURCES := $(sort $(shell find tests -name '*_test.c'))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
# What every bats file may rely on.
TEST_ENVIRONMENT = HEXPOST=$(abspath $(BUILD)/hexpost) HEXPOST_BUILD=$(abspath $(BUILD))
# Programs that bats files run; other targets.mk files add to this target's prerequisites.
.PHONY: test test-programs
test-programs: $(BUILD)/hexpost $(UNIT_PROGRAMS)

test: test-programs
	@$(TEST_ENVIRONMENT) bash tests/run.sh $(UNIT_PROGRAMS) $(sort $(wildcard tests/cli/*.bats))

$(BUILD)/tests/%.o: PROJECT_CFLAGS += -Itests

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	$(call QUIET,ar)rm -f $@ && $(AR) qcs $@ $^

$(UNIT_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libhexpost.a
	$(call QUIET,link)$(LINK) -o $@ $^ $(LIBRARY_LIBS) $(shell $(PKG_CONFIG) --libs cmocka) $(LDLIBS)
