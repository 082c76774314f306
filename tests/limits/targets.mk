# The program's own objects under another main, which fails each allocation in turn.
STARVE_SOURCES = tests/limits/starve.c $(filter-out tools/cli/process_posix.c,$(PROGRAM_SOURCES))
STARVE_OBJECTS = $(BUILD)/objects/tests/limits/program_main.o $(BUILD)/objects/tests/limits/heap.o

$(BUILD)/run-tests: | $(BUILD)/starve

$(BUILD)/starve: $(call objects_of,$(STARVE_SOURCES)) $(STARVE_OBJECTS) $(INTERNALS)
	@echo '  link    $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(PROGRAM_LIBRARIES) -o $@

$(BUILD)/objects/tests/limits/program_main.o: tools/cli/process_posix.c $(BUILD)/generated/flags
	@mkdir -p $(@D)
	@$(COMPILE) -Dmain=program_main -MMD -MP -c $< -o $@

# A sanitizer allocates before it is ready to check anything.
$(BUILD)/objects/tests/limits/heap.o: tests/limits/heap.c $(BUILD)/generated/flags
	@mkdir -p $(@D)
	@$(COMPILE) -fno-sanitize=all -MMD -MP -c $< -o $@
