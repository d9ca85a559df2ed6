# `make test-servers`: whole games through Dovecot and aiosmtpd, started on loopback.

.PHONY: test-servers
test-servers: $(BUILD)/hexpost
	@sh contrib/setup.sh test servers
	@$(TEST_ENVIRONMENT) bash tests/run.sh $(sort $(wildcard tests/servers/*.bats))
