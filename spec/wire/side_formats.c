#include "spec/wire/side_formats.h"

const char *const perf_map_tiers[TIER_COUNT] = {
    [TIER_MINIMAL] = "MinOptJitted",
    [TIER_OPTIMIZED] = "Optimized",
    [TIER_0] = "QuickJitted",
    [TIER_1] = "OptimizedTier1",
    [TIER_OSR] = "OptimizedTier1OSR",
    [TIER_INSTRUMENTED] = "InstrumentedTier",
    [TIER_1_INSTRUMENTED] = "InstrumentedTierOptimized",
    [TIER_READY_TO_RUN] = "PreJIT",
};

/* Indexed by enum parameter_spelling. */
static const char *const built_in_types[][2] = {
    {"bool", "System.Boolean"},      {"char", "System.Char"},
    {"int8", "System.SByte"},        {"uint8", "System.Byte"},
    {"int16", "System.Int16"},       {"uint16", "System.UInt16"},
    {"int32", "System.Int32"},       {"uint32", "System.UInt32"},
    {"int64", "System.Int64"},       {"uint64", "System.UInt64"},
    {"float32", "System.Single"},    {"float64", "System.Double"},
    {"string", "System.String"},     {"object", "System.Object"},
    {"native int", "System.IntPtr"}, {"native uint", "System.UIntPtr"},
    {"void", "System.Void"},
};

/* Respells the type that starts a parameter, if it is built in. Returns the bytes taken. */
static size_t respell_type(struct buffer *buffer, const char *text,
                           enum parameter_spelling wanted) {
    size_t size = strcspn(text, ",)[&*");
    for (size_t i = 0; i < COUNT_OF(built_in_types); i++) {
        const char *other = built_in_types[i][wanted == SPELLING_IL];
        if (strlen(other) == size && memcmp(other, text, size) == 0) {
            buffer_text(buffer, built_in_types[i][wanted]);
            return size;
        }
    }
    return 0;
}

void buffer_respelt_parameters(struct buffer *buffer, const char *parameters,
                               enum parameter_spelling wanted) {
    int64_t depth = 0;
    for (const char *next = parameters; *next;) {
        char letter = *next++;
        buffer_bytes(buffer, &letter, 1);
        depth += (strchr("([<", letter) != NULL) - (strchr(")]>", letter) != NULL);
        if (depth != 1 || (letter != '(' && letter != ','))
            continue;
        next += strspn(next, " ");
        if (letter == ',' && wanted == SPELLING_R2R_MAP)
            buffer_byte(buffer, ' ');
        next += respell_type(buffer, next, wanted);
    }
}
