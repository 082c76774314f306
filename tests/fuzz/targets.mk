# The library is compiled once, for every harness. To share that with the tests, run them with
# BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)', as `make fuzz-test` does.
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_CFLAGS ?= -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
FUZZ_RUNS ?= 1000
FUZZ_SECONDS ?= 600

FUZZ_MAKE = $(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)'
FUZZ_SOURCES := $(filter-out %_test.c,$(wildcard tests/fuzz/*.c))

.PHONY: fuzz-build fuzz-test fuzz-check fuzz-parsers

fuzz-check: fuzz-build ## Fuzz each of our own parsers briefly, from a fixed seed
	@sh tests/fuzz/run.sh $(FUZZ_BUILD) fresh '-seed=1 -runs=$(FUZZ_RUNS)' $(ONLY)

fuzz-parsers: fuzz-build ## Fuzz each of them for FUZZ_SECONDS, keeping the corpora; ONLY=NAME picks one
	@sh tests/fuzz/run.sh $(FUZZ_BUILD) kept -max_total_time=$(FUZZ_SECONDS) $(ONLY)

fuzz-test: ## Run the tests under ASan and UBSan, in the build that fuzz-check uses
	@+$(FUZZ_MAKE) test

fuzz-build:
	@+$(FUZZ_MAKE) $(FUZZ_BUILD)/fuzz-seeds

$(BUILD)/fuzz-parsers: $(call objects_of,$(FUZZ_SOURCES)) $(INTERNALS)
	@echo '  link    $@'
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) $(PROGRAM_LIBRARIES) -o $@

# From the catalogue and random scenarios; tests/fuzz/seeds has what tracesmith does not write.
$(BUILD)/fuzz-seeds: $(BUILD)/fuzz-parsers $(wildcard tests/fuzz/seeds/*/*)
	@rm -rf $@ $@.new
	@$< --seeds=$@.new
	@cp -R tests/fuzz/seeds/. $@.new
	@mv $@.new $@
