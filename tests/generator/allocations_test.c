/* Allocation events: their bytes, and what can be estimated from them. */
#include "tests/generator/fixture_support.h"

#include "simulator/nettrace/raw.h"
#include "spec/wire/allocation_rules.h"

/* size / (1 - (1 - 1/102400)^size) in 60-digit decimal arithmetic, to the nearest byte. */
static const struct {
    uint64_t size, weight;
} weights[] = {
    {1, 102400},
    {40, 102420},
    {1000, 102900},
    {10000, 107481},
    {84999, 150712},
    {85000, 150713},
    {102400, 161994},
    {200000, 233054},
    {1000000, 1000057},
    {1400000, 1400002},
    {4000000, 4000000},
    {UINT64_C(4294967304), UINT64_C(4294967304)},
    {UINT64_C(1099511627776), UINT64_C(1099511627776)},
};

TEST_EACH(a_sampled_event_weighs_what_the_formula_gives, COUNT_OF(weights)) {
    ck_assert_uint_eq(sampled_allocation_weight(weights[index].size), weights[index].weight);
}

static struct built *build_allocating(const char *settings, const char *allocation) {
    return build_yaml(formatted("%s\n"
                                "modules: {App: {methods: {A.Main: [{alloc: {type: T, %s}}]}}}\n"
                                "threads: [{run: A.Main}]\n",
                                settings, allocation));
}

/* The allocation events of a trace. */
struct events {
    uint64_t count;
    uint64_t offsets;     /* the sum of each payload's last 8 bytes: SampledByteOffset */
    uint32_t id, version; /* of the last one, as is the payload */
    uint8_t payload[64];
    size_t size;
};

static bool take_event(void *context, const struct trace_event *event, const struct raw_row *row,
                       const struct event_metadata *metadata, struct error *error) {
    struct events *events = context;
    (void)row;
    (void)error;
    if (event->kind != EVENT_ALLOCATION_TICK && event->kind != EVENT_ALLOCATION_SAMPLED)
        return true;
    events->count++;
    events->id = metadata->event_id;
    events->version = metadata->version;
    events->size = event->payload.size;
    if (events->size < 8 || events->size > sizeof events->payload)
        ck_abort_msg("a payload has %zu bytes", events->size);
    memcpy(events->payload, event->payload.data, events->size);
    for (size_t i = 0; i < 8; i++)
        events->offsets += (uint64_t)events->payload[events->size - 8 + i] << (8 * i);
    return true;
}

static struct events events_of(const struct built *built) {
    struct events events = {0};
    struct error error = {0};
    struct trace_facts facts = {0};
    struct bytes trace = built_trace(built);
    struct input *input = input_from_memory("test", trace.data, trace.size, NULL, &error);
    if (input)
        raw_read(input, &(struct raw_visitor){.context = &events, .row = take_event}, &facts,
                 &error);
    input_close(input);
    assert_no_error(&error);
    return events;
}

static void assert_payload(const struct events *events, size_t size, const char *hex) {
    struct bytes wanted = from_hex(hex);
    ck_assert_str_eq(to_hex(events->payload, size), to_hex(wanted.data, wanted.size));
}

/* Amount 180000, the large heap, runtime instance 0, and the amount again in 64 bits. */
#define TICK_START "20 bf 02 00  01 00 00 00  00 00  20 bf 02 00 00 00 00 00  "
#define TYPE_64 "00 00 f0 00 00 7f 00 00  54 00 00 00  " /* its id, and "T" */
#define TYPE_32 "00 00 f0 10  54 00 00 00  "
#define HEAP_INDEX "00 00 00 00  "
#define ADDRESS_64 "90 5f 01 08 00 7e 00 00  " /* 90000 bytes into the large heap */
#define ADDRESS_32 "90 5f 01 38  "
#define OBJECT_SIZE "90 5f 01 00 00 00 00 00"

static const struct {
    const char *target;
    uint32_t version;
    const char *payload;
} ticks[] = {
    {"linux-x64", 2, TICK_START TYPE_64 HEAP_INDEX},
    {"linux-x64", 3, TICK_START TYPE_64 HEAP_INDEX ADDRESS_64},
    {"linux-x64", 4, TICK_START TYPE_64 HEAP_INDEX ADDRESS_64 OBJECT_SIZE},
    {"win-x86", 2, TICK_START TYPE_32 HEAP_INDEX},
    {"win-x86", 3, TICK_START TYPE_32 HEAP_INDEX ADDRESS_32},
    {"win-x86", 4, TICK_START TYPE_32 HEAP_INDEX ADDRESS_32 OBJECT_SIZE},
};

TEST_EACH(a_tick_has_these_bytes, COUNT_OF(ticks)) {
    struct built *built =
        build_allocating(formatted("target: %s\ntrace: {tick-version: %" PRIu32 "}",
                                   ticks[index].target, ticks[index].version),
                         "size: 90000, count: 2");
    struct events events = events_of(built);
    ck_assert_uint_eq(events.count, 1);
    ck_assert_uint_eq(events.id, 10);
    ck_assert_uint_eq(events.version, ticks[index].version);
    assert_payload(&events, events.size, ticks[index].payload);
    built_destroy(built);
}

/* The pinned heap, instance 0, the type, the address, and size 4000000. The offset is drawn. */
static const struct {
    const char *target, *payload;
} sampled[] = {
    {"linux-x64",
     "02 00 00 00  00 00  " TYPE_64 "00 00 00 10 00 7e 00 00  00 09 3d 00 00 00 00 00"},
    {"win-x86", "02 00 00 00  00 00  " TYPE_32 "00 00 00 40  00 09 3d 00 00 00 00 00"},
};

TEST_EACH(a_sampled_event_has_these_bytes, COUNT_OF(sampled)) {
    struct built *built = build_allocating(
        formatted("target: %s\ntrace: {allocations: sampled}", sampled[index].target),
        "size: 4000000, pinned: true");
    struct events events = events_of(built);
    ck_assert_uint_eq(events.count, 1);
    ck_assert_uint_eq(events.id, 303);
    ck_assert_uint_eq(events.version, 0);
    assert_payload(&events, events.size - 8, sampled[index].payload);
    ck_assert_uint_lt(events.offsets, 4000000);
    built_destroy(built);
}

enum { SEEDS = 1000, TRUE_BYTES = 2000000 };

/* Of the errors of an estimate, as shares of the true bytes. */
struct errors {
    double sum, squares;
};

static void add_estimate(struct errors *errors, uint64_t bytes) {
    double error = (double)bytes / TRUE_BYTES - 1;
    errors->sum += error;
    errors->squares += error * error;
}

/* `variance` is what theory gives for one seed. The spread must be that too: a wider one would
 * hide a bias, and a narrower one would mean that the draws are not independent. */
static void assert_unbiased(const char *name, struct errors errors, double variance) {
    double mean = errors.sum / SEEDS, found = errors.squares / SEEDS - mean * mean;
    ck_assert_msg(mean * mean <= 9 * variance / SEEDS && found > 0.85 * variance &&
                      found < 1.15 * variance,
                  "by %s the mean error is %.5f and the variance %.5f, not 0 and %.5f", name, mean,
                  found, variance);
}

/* With n objects, each missed with chance m = q^size, the variance of the weights' sum is
 * m / (1 - m) / n. That of the estimate by offsets was summed over each offset's chance. */
static const struct {
    uint32_t size;
    double by_weight, by_offset;
} estimated[] = {{40, 0.05119, 0.05119}, {10000, 0.04874, 0.04878}, {200000, 0.01653, 0.02250}};

/* An event also stands for 102399 + size - offset bytes, which tests the offsets' distribution. */
TEST_EACH(sampled_estimates_are_unbiased, COUNT_OF(estimated)) {
    uint32_t size = estimated[index].size;
    struct errors by_weight = {0}, by_offset = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct built *built = build_allocating(
            formatted("seed: %" PRIu32 "\ntrace: {allocations: sampled}", seed),
            formatted("size: %" PRIu32 ", count: %" PRIu32, size, TRUE_BYTES / size));
        const struct row_table *table = &built->fixture.golden->views[VIEW_ALLOCATIONS];
        struct events events = events_of(built);
        add_estimate(&by_weight, table->rows.count ? table->rows.items[0].bytes : 0);
        add_estimate(&by_offset, events.count * (102399 + size) - events.offsets);
        built_destroy(built);
    }
    assert_unbiased("weight", by_weight, estimated[index].by_weight);
    assert_unbiased("offset", by_offset, estimated[index].by_offset);
}
