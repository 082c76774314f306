/* The decoder, on three carriers that were worked out from the runtime's rules. */
#include "simulator/async/records.h"

#include "tests/simulator/async/script_support.h"

static const char *const examples[] = {EXAMPLE_METADATA, EXAMPLE_V2, EXAMPLE_V1};

static const char *description(struct bytes bytes, bool json) {
    struct error error = {0};
    struct buffer out = {.error = &error};
    struct async_manifest manifest = {0};
    async_describe_carrier(&out, (struct cursor){bytes.data, bytes.size, .origin = 0}, &manifest,
                           json);
    const char *text = formatted("%s", buffer_string(&out));
    buffer_release(&out);
    return text;
}

TEST(examples_decode) {
    assert_contains(description(from_hex(EXAMPLE_METADATA), false),
                    "41 metadata id=22 ticks=5000000100 ticks_per_second=1000000000 "
                    "sync_ticks=5000000150 sync_time=134116992000000000 capacity=16128 "
                    "wrapper_count=32 manifest_count=23 manifest=[1:1:1, 2:1:1, 3:1:0,");
    assert_contains(description(from_hex(EXAMPLE_V2), false),
                    "ticks=5000001300 callstack_id=0 wrapper_base=0 frame_count=4 dispatcher=5 "
                    "frames=[0x0, 0x7f0010002040, 0x7f0010001f10, 0x7f0010003000]\n"
                    "    64 v2-unwind id=5 ticks=5002001300 frames_unwound=2\n"
                    "    70 v2-complete id=4 ticks=5003001300\n");
    assert_contains(description(from_hex(EXAMPLE_V1), true),
                    "\"dispatcher\": 300, \"frames\": [{\"address\": \"0x7f0010005000\", "
                    "\"state\": 0}, {\"address\": \"0x7f0010004e00\", \"state\": 2}]}");
}

TEST_EACH(fields_cover_every_byte_once, COUNT_OF(examples)) {
    struct bytes bytes = from_hex(examples[index]);
    struct async_manifest manifest = {0};
    struct async_carrier carrier;
    struct async_entry entry;
    async_carrier_open(&carrier, (struct cursor){bytes.data, bytes.size, .origin = 0}, &manifest);
    uint64_t offset = 4 + ASYNC_HEADER_SIZE;
    while (async_carrier_next(&carrier, &entry))
        for (uint32_t i = 0; i < entry.field_count; offset += entry.fields[i++].size)
            ck_assert_uint_eq(entry.fields[i].offset, offset);
    ck_assert_uint_eq(offset, bytes.size);
}

TEST_EACH(any_changed_byte_keeps_every_sample, 2) {
    struct bytes bytes = from_hex(examples[index + 1]);
    uint8_t changed[100];
    for (size_t i = 0; i < 2 * bytes.size; i++) {
        memcpy(changed, bytes.data, bytes.size);
        changed[i / 2] ^= i % 2 ? 0x80 : 0x03;
        struct error error = {0};
        struct profile *profile =
            script_profile(formatted("1 carrier " EXAMPLE_METADATA "; 2 thread %d 1;"
                                     "5001500000 sample Leaf stub W1 pair Mid inline Leaf V1 Pool;"
                                     "5004000000 carrier %s; 5005000000 sample Pool;",
                                     4242 + index, to_hex(changed, bytes.size)),
                           NULL, &error);
        ck_assert_ptr_nonnull(profile);
        ck_assert_uint_eq(profile_total(profile, VIEW_ASYNC), 2);
        profile_destroy(profile);
        assert_contains(description((struct bytes){changed, i / 2}, true), "\"fault\"");
    }
}
