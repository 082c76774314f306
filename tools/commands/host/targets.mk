# The compiler says whether linux/ can be built: see HOST_IS_SUPPORTED in host.h.
HOST_MACROS := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null)

ifeq ($(sort $(filter __linux__ __x86_64__ __LP64__,$(HOST_MACROS))),__LP64__ __linux__ __x86_64__)
TOOL_SOURCES += $(wildcard tools/commands/host/linux/*.c)
PROGRAM_LIBRARIES += -pthread -ldl

EXAMPLE_PROFILER := $(BUILD)/example-profiler.so
PROFILER_SOURCES := $(wildcard examples/profiler/*.c)
PROFILER_NEEDS := $(wildcard examples/profiler/*.h) $(BUILD)/generated/flags | $(BUILD)/libtracesmith.so

# $(call link_profiler,SOURCES AND FLAGS,WHERE libtracesmith.so IS, SEEN FROM THE RESULT)
link_profiler = $(COMPILE) -Iexamples/profiler -Itools/lib $(LDFLAGS) -shared $1 -L$(BUILD) -ltracesmith \
                -Wl,-rpath,'$$ORIGIN/$2' -pthread -ldl -o $@

all: $(EXAMPLE_PROFILER)

$(EXAMPLE_PROFILER): $(PROFILER_SOURCES) $(PROFILER_NEEDS)
	@echo '  link    $@'
	@$(call link_profiler,$(PROFILER_SOURCES),.)

# For the tests: the probe, and the example with each of the bugs that a sed script plants in it.
PROBE_SOURCES := $(wildcard tests/tools/host/probe/*.c)
BUGGY_PROFILERS := $(patsubst tests/tools/host/bugs/%.sed,$(BUILD)/profilers/%.so,\
                              $(wildcard tests/tools/host/bugs/*.sed))

$(BUILD)/run-tests: | $(EXAMPLE_PROFILER) $(BUILD)/profilers/probe.so $(BUGGY_PROFILERS)
interop: $(EXAMPLE_PROFILER) $(BUILD)/profilers/probe.so
bench: $(EXAMPLE_PROFILER)

$(BUILD)/profilers/probe.so: $(PROBE_SOURCES) tests/tools/host/probe/probe.h $(PROFILER_NEEDS)
	@mkdir -p $(@D)
	@echo '  link    $@'
	@$(call link_profiler,$(PROBE_SOURCES),..)

$(BUILD)/profilers/%.so: tests/tools/host/bugs/%.sed $(PROFILER_SOURCES) $(PROFILER_NEEDS)
	@mkdir -p $(@D)/$*
	@echo '  link    $@'
	@for source in $(notdir $(PROFILER_SOURCES)); do \
	    sed -f $< examples/profiler/$$source >$(@D)/$*/$$source || exit 1; done
	@$(call link_profiler,$(addprefix $(@D)/$*/,$(notdir $(PROFILER_SOURCES))),..)
endif
