# `make test-peers`: whole games with no judge, between two folders and over SMTP.

.PHONY: test-peers
test-peers: $(BUILD)/hexpost
	@$(TEST_ENVIRONMENT) bash tests/run.sh $(sort $(wildcard tests/peers/*.bats))
