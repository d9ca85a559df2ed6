# `make bench-tics`: whether the cost of a bacd battle follows its events or its tics.

.PHONY: bench-tics
bench-tics: $(BUILD)/tests/bench/bacd_tics
	@$<

$(BUILD)/tests/bench/bacd_tics: %: %.o $(BUILD)/libhexpost.a
	$(call QUIET,link)$(LINK) -o $@ $^ $(LIBRARY_LIBS) $(LDLIBS)
