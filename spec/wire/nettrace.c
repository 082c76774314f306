#include "spec/wire/nettrace.h"

const char *const block_object_names[BLOCK_KIND_COUNT] = {
    [BLOCK_TRACE] = "Trace",
    [BLOCK_EVENTS] = "EventBlock",
    [BLOCK_METADATA] = "MetadataBlock",
    [BLOCK_SEQUENCE_POINT] = "SPBlock",
    [BLOCK_STACKS] = "StackBlock",
};
