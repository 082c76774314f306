.PHONY: bench

bench: $(PROGRAM) $(BUILD)/measure ## Time the program beside TraceEvent (needs .NET)
	@sh tools/interop/run.sh bench tools/bench/rows $(PROGRAM) $(BUILD) $(ONLY)

$(BUILD)/measure: $(BUILD)/objects/tools/bench/measure.o
	@echo '  link    $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@
