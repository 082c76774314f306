TOOL_SOURCES += $(wildcard tools/fuzz/*.c)
