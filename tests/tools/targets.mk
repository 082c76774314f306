# wrong-consumer is the program with a flaw of the caller's choice. Its copy of the replay is
# compiled so that the events going in, and the profile coming out, pass through wrong_consumers/.
WRONG_REPLAY := $(BUILD)/objects/tests/tools/wrong_consumers/simulator-replay.o
WRONG_SOURCES := $(wildcard tests/tools/wrong_consumers/*.c)

$(WRONG_REPLAY): simulator/replay.c $(BUILD)/generated/flags
	@mkdir -p $(@D)
	@$(COMPILE) -Dread_in_order=misread_in_order -Dreplay_trace=replay_misread_trace \
	    -MMD -MP -c $< -o $@

$(BUILD)/wrong-consumer: $(call objects_of,$(PROGRAM_SOURCES) $(WRONG_SOURCES)) $(WRONG_REPLAY) \
                         $(INTERNALS)
	@echo '  link    $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(PROGRAM_LIBRARIES) -o $@

$(BUILD)/run-tests: | $(BUILD)/wrong-consumer
