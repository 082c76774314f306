TOOL_SOURCES += $(wildcard tools/check/*.c)
