/* The quick paths for task events and async records, against the plain ones. */
#include "simulator/fast/records.h"
#include "spec/base/map.h"
#include "spec/base/text.h"
#include "tests/generator/fixture_support.h"
#include "tests/simulator/core/both_ways_support.h"
#include "tests/simulator/core/bytes_support.h"
#include "tools/commands/fuzz/mutator.h"

static const struct {
    const char *runtime, *form, *trace;
} services[] = {
    {"coreclr-10", "state-machine", "{}"},
    {"coreclr-10", "state-machine", "{order: buffered}"},
    {"coreclr-11", "state-machine", "{async: {keywords: 0x3FFFF}}"},
    {"coreclr-11", "runtime", "{async: {keywords: 0x3FFFF}, order: buffered}"},
    {"coreclr-11", "state-machine", "{async: {keywords: 0x2F45D}, order: buffered}"},
    {"coreclr-11", "runtime", "{async: {keywords: 0x2F45D}}"},
    {"coreclr-11", "state-machine", "{async: {keywords: 0x2F05C}}"},
};

static struct built *build_service(int index) {
    const char *form = services[index].form;
    return build_yaml(
        formatted("runtime: %s\ntrace: %s\npool: 3\nthreads: [{run: A.Main, count: 3}]\n"
                  "modules: {A: {methods: {A.Main: [wait: A.Serve],\n"
                  "  A.Serve: {async: %s, do: [{repeat: 4, do: [await: A.LoadTheOrder, await: "
                  "A.Save]}]},\n"
                  "  A.LoadTheOrder: {async: %s, do: [await: {delay: 200us}, work: {uniform: "
                  "[0ms, 1ms]}]},\n"
                  "  A.Save: {async: %s, do: [await: yield, work: 300us]}}}}",
                  services[index].runtime, services[index].trace, form, form, form));
}

TEST_EACH(an_async_service_and_its_mutants_replay_alike_both_ways, COUNT_OF(services)) {
    struct built *built = build_service(index);
    struct bytes trace = built_trace(built);
    struct replayed_files files = {1, .contents = {trace}};
    ck_assert_int_eq(assert_same_both_ways(&files, NULL, "the service"), FAILURE_NONE);
    struct subject subject = {0};
    struct mutator mutator;
    ck_assert(subject_read(&subject, (struct field_span){trace.data, trace.size}, SUBJECT_TRACE,
                           &built->error));
    mutator_start(&mutator, &built->error);
    for (uint64_t seed = 0; seed < 250; seed++) {
        ck_assert(mutator_make(&mutator, &subject, seed));
        files.contents[0] = (struct bytes){mutator.mutant.data, mutator.mutant.size};
        assert_same_both_ways(&files, NULL, formatted("mutant %" PRIu64, seed));
    }
    mutator_release(&mutator);
    subject_release(&subject);
    built_destroy(built);
}

TEST_EACH(an_async_service_meets_the_limit_at_the_same_byte_both_ways, COUNT_OF(services)) {
    struct built *built = build_service(index);
    struct replayed_files files = {1, .contents = {built_trace(built)}};
    uint64_t too_low = 1, enough = 1 << 22;
    while (too_low + 1 < enough) {
        struct bounds bounds = {.limits[LIMIT_HELD_BYTES] = (too_low + enough) / 2};
        bool fails = assert_same_both_ways(&files, &bounds, "the service") == FAILURE_LIMIT;
        *(fails ? &too_low : &enough) = bounds.limits[LIMIT_HELD_BYTES];
    }
    ck_assert(too_low > 1 && enough < 1 << 22);
    built_destroy(built);
}

/* Adds to the byte at `distance` from every `step`th UTF-16 spelling of a text in a TPL trace. */
static void compare_changed(const char *text, uint32_t step, size_t distance, uint8_t added) {
    struct built *built = build_service(1);
    struct bytes trace = built_trace(built);
    struct buffer changed = {.error = &built->error}, wide = {.error = &built->error};
    buffer_bytes(&changed, trace.data, trace.size);
    buffer_utf16(&wide, text);
    uint32_t found = 0;
    for (size_t at = 0; at + wide.size + distance < trace.size; at++)
        if (memcmp(trace.data + at, wide.data, wide.size - 2) == 0 && ++found % step == 0)
            changed.data[at + distance] += added;
    ck_assert_uint_ge(found, step);
    struct replayed_files files = {1, .contents = {{changed.data, changed.size}}};
    ck_assert_int_eq(assert_same_both_ways(&files, NULL, text), FAILURE_NONE);
    buffer_release(&changed);
    buffer_release(&wide);
    built_destroy(built);
}

TEST(operations_whose_names_share_a_hash_are_told_apart) {
    compare_changed("<LoadTheOrder>d", 3, 2, 1);
}

/* In metadata, the version follows the name and eight bytes of keywords. */
TEST(a_wait_of_an_older_version_has_no_waiter_however_long_it_is) {
    compare_changed("TaskWaitBegin", 1, 2 * sizeof "TaskWaitBegin" + 8, UINT8_MAX);
}

static const char *entry_text(const struct async_carrier *carrier,
                              const struct async_entry *entry) {
    const struct async_values *values = &entry->values;
    uint64_t frames = 0;
    for (uint32_t i = 0; entry->fault.kind == ASYNC_SOUND && i < values->frame_count; i++)
        frames = mix_bits(frames + entry->addresses[i]);
    return formatted("%u at %" PRIu64 " to %zu, time %" PRIu64 ", fault %d: %" PRIu64 " %" PRIu64
                     " %u %u %u %" PRIx64,
                     entry->id, entry->offset, carrier->cursor.position, entry->ticks,
                     entry->fault.kind, values->dispatcher, values->parent, values->unwound,
                     values->wrapper_base, values->frame_count, frames);
}

static void assert_same_end(const struct async_carrier *plain, const struct async_carrier *quick) {
    ck_assert(plain->fault.kind == quick->fault.kind &&
              plain->fault.offset == quick->fault.offset && plain->ticks == quick->ticks &&
              plain->records_read == quick->records_read);
}

/* Returns how many records were read without their fields being listed. */
static uint32_t compare_records(struct bytes payload) {
    static struct async_entry plain_entry, quick_entry;
    struct async_manifest manifests[2] = {0};
    struct async_carrier carriers[2], *plain = carriers, *quick = carriers + 1;
    for (uint32_t i = 0; i < COUNT_OF(carriers); i++) {
        for (uint32_t id = 1; id < RECORD_COUNT; id++) {
            manifests[i].listed[id] = true;
            manifests[i].length_bytes[id] = async_record_types[id].length_bytes;
        }
        async_carrier_open(&carriers[i],
                           (struct cursor){.data = payload.data, .size = payload.size},
                           &manifests[i]);
    }
    struct framed list[UINT8_MAX];
    uint32_t unlisted = 0, ahead = 0;
    while (async_carrier_next(plain, &plain_entry)) {
        struct async_carrier listing = *quick;
        ahead = ahead > 1 ? ahead - 1 : quick_list_records(&listing, list);
        quick_entry.field_count = 0;
        if (!(ahead ? quick_next_record(quick, &list[quick->records_read], &quick_entry)
                    : async_carrier_next(quick, &quick_entry)) ||
            strcmp(entry_text(plain, &plain_entry), entry_text(quick, &quick_entry)) != 0)
            ck_abort_msg("%s is read as %s", entry_text(plain, &plain_entry),
                         entry_text(quick, &quick_entry));
        unlisted += !quick_entry.field_count;
    }
    ck_assert(ahead <= 1 && !quick_list_records(quick, list) &&
              !async_carrier_next(quick, &quick_entry));
    assert_same_end(plain, quick);
    return unlisted;
}

TEST(records_are_read_alike_whichever_byte_is_changed) {
    struct bytes sound = from_hex(
        "88000000 01 88000000 02000000 9310000000000000 09000000 1019062a01000000 2ee1332a01000000"
        "14 00  0b 05 04 ac02 ad02  10 32 1000 000002 ac02 80a0818081e01f 00 ff07 04  12 c0843d"
        "0f 07 01 02  06 c801 1100 000304 09 05 8081818082c03f df04 e043 00  02 01 01 05  0e 64"
        "0c 01 1f 05 00000000000000000000 00000000000000000000 00000000000000000000");
    ck_assert_uint_eq(compare_records(sound), 7);
    static const uint8_t flips[] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x80, 0xFF};
    uint8_t changed[0x88 + 4];
    ck_assert_uint_eq(sound.size, sizeof changed);
    for (size_t place = 0; place < sound.size; place++) {
        for (size_t i = 0; i < COUNT_OF(flips); i++) {
            memcpy(changed, sound.data, sound.size);
            changed[place] ^= flips[i];
            compare_records((struct bytes){changed, sizeof changed});
        }
    }
}
