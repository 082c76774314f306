/* The formats that a profile can be written in. */
#include "golden/writers.h"

const struct profile_format profile_formats[] = {
    {"text", write_text},
    {"json", write_json},
    {"folded", write_folded},
};

const uint32_t profile_format_count = COUNT_OF(profile_formats);
