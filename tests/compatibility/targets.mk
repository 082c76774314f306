.PHONY: pin

pin: $(PROGRAM) ## Before a release: add new scenarios' digests, commands and flags to the pins
	@sh tests/compatibility/pins.sh add digests $(PROGRAM) tests/compatibility
	@sh tests/compatibility/pins.sh add commands $(PROGRAM) tests/compatibility
