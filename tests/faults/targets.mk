# `make test-faults`: a kill, and a full disk, at every write, rename, commit and send.

.PHONY: test-faults
test-faults: $(BUILD)/hexpost $(BUILD)/tests/faults/shim.so
	@sh contrib/setup.sh test
	@$(TEST_ENVIRONMENT) bash tests/run.sh $(sort $(wildcard tests/faults/*.bats))

$(BUILD)/tests/faults/shim.so: tests/faults/shim.c
	@mkdir -p $(@D)
	$(call QUIET,cc)$(COMPILE) -shared -fPIC -o $@ $< -ldl
