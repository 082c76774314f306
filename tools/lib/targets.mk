OBJCOPY ?= objcopy
STATIC_LIBRARY := $(BUILD)/libtracesmith.a
SHARED_LIBRARY := $(BUILD)/libtracesmith.so
SONAME := libtracesmith.so.0

all: $(STATIC_LIBRARY) $(SHARED_LIBRARY)

# One object in which only the tsm_ names stay global, so that the others cannot clash with a user's.
$(STATIC_LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/generated/sources
	@echo '  link    $@'
	@$(CC) -r -nostdlib $(filter %.o,$^) -o $(BUILD)/objects/tracesmith.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='tsm_*' --keep-global-symbol='__x86.*' \
	    $(BUILD)/objects/tracesmith.o
	@rm -f $@
	@$(AR) qcs $@ $(BUILD)/objects/tracesmith.o

$(SHARED_LIBRARY): $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/generated/sources
	@echo '  link    $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) $(filter %.o,$^) $(LIBRARIES) -o $@
	@ln -sf $(@F) $(BUILD)/$(SONAME)
