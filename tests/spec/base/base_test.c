#include "spec/base/arithmetic.h"
#include "spec/base/cursor.h"
#include "spec/base/intern.h"
#include "spec/base/pcg.h"
#include "spec/base/text.h"
#include "tests/support/test.h"

static struct error error;

TEST(wide_arithmetic_is_exact) {
    ck_assert_uint_eq(multiply_high(UINT64_MAX, UINT64_MAX), UINT64_MAX - 1);
    ck_assert_uint_eq(multiply_divide(UINT64_MAX, UINT64_MAX - 1, UINT64_MAX), UINT64_MAX - 1);
    ck_assert_uint_eq(multiply_divide(UINT64_C(1) << 40, 1000000000, 3125000), UINT64_C(320) << 40);
    ck_assert_uint_eq(multiply_divide(UINT64_MAX, 2, 1), UINT64_MAX);
    ck_assert_uint_eq(square_root(UINT64_MAX), UINT32_MAX);
    ck_assert_uint_eq(square_root(99), 9);
}

/* ln 2 = 0.693147180559945 and ln 10 = 2.302585092994045. */
TEST(logarithms_have_twelve_right_digits) {
    const uint64_t one = UINT64_C(1) << LOGARITHM_FRACTION_BITS, scale = 1000000000000;
    ck_assert_uint_eq(multiply_divide(negative_logarithm(UINT64_C(1) << 63), scale, one),
                      693147180559);
    ck_assert_uint_eq(multiply_divide(negative_logarithm(UINT64_MAX / 10), scale, one),
                      2302585092994);
}

TEST(a_map_agrees_with_an_array_through_puts_and_removals) {
    uint32_t model[64];
    memset(model, 0xFF, sizeof model);
    struct map map = {0};
    struct pcg pcg = pcg_seed(3, 3);
    uint32_t wrong = 0;
    for (uint32_t round = 0; round < 5000; round++) {
        uint64_t key = pcg_below(&pcg, COUNT_OF(model));
        model[key] = pcg_next(&pcg) % 2 ? round : NONE;
        if (model[key] == NONE)
            map_remove(&map, key);
        else
            map_put(&map, key, round, &error);
        for (key = 0; key < COUNT_OF(model); key++)
            wrong += map_get(&map, key) != model[key];
    }
    ck_assert_uint_eq(wrong, 0);
    map_release(&map);
}

/* Among 300,000 keys, some ten pairs share a 32-bit hash. */
TEST(interning_tells_keys_with_one_hash_apart) {
    struct intern_table table = {0};
    uint32_t wrong = 0;
    for (uint32_t key = 0; key < 300000; key++)
        wrong += intern(&table, &key, sizeof key, &error) != key;
    for (uint32_t key = 0; key < 300000; key++)
        wrong += intern_find(&table, &key, sizeof key) != key;
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(intern_find(&table, "", 0), NONE);
    intern_release(&table);
}

TEST(utf16_ends_at_a_whole_zero_unit) {
    struct bytes bytes = from_hex("4100 0001 4200 0080 4300 0000 ff");
    struct cursor cursor = {.data = bytes.data, .size = bytes.size};
    size_t size = 0;
    ck_assert_ptr_eq(cursor_utf16(&cursor, &size, "name"), bytes.data);
    ck_assert_uint_eq(size, 10);
    ck_assert_ptr_null(cursor_utf16(&cursor, &size, "second"));
    ck_assert_str_eq(cursor.bad_field, "second");
    ck_assert_uint_eq(cursor_u8(&cursor, "third"), 0);
}

TEST(a_lone_surrogate_survives_from_utf16_and_back) {
    struct bytes units = from_hex("3dd8 80de 00d8 2200 1b00 3c00 0a00 0000");
    struct buffer text = {.error = &error}, out = {.error = &error};
    buffer_from_utf16(&text, units.data, units.size - 2);
    buffer_utf16(&out, buffer_string(&text));
    ck_assert_str_eq(to_hex(out.data, out.size), to_hex(units.data, units.size));
    out.size = 0;
    buffer_json_string(&out, buffer_string(&text));
    ck_assert_str_eq(buffer_string(&out), "\"\xF0\x9F\x9A\x80\\ud800\\\"\\u001b<\\n\"");
    out.size = 0;
    buffer_markup(&out, buffer_string(&text));
    ck_assert_str_eq(buffer_string(&out), "\xF0\x9F\x9A\x80\\ud800&quot;\\u001b&lt;\\n");
    buffer_release(&text);
    buffer_release(&out);
}

TEST(numbers_are_whole_and_in_range) {
    uint64_t value = 0;
    ck_assert(text_to_u64("0XfF", &value) && value == 255);
    ck_assert(text_to_u64("18446744073709551615", &value) && value == UINT64_MAX);
    static const char *const wrong[] = {"", "0x", "-1", "1 ", "1f", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!text_to_u64(wrong[i], &value), "took '%s'", wrong[i]);
}
