/* Numbers, durations and the amounts that are drawn from them, in integer arithmetic. */
#include "spec/scenario/reader.h"

static const struct unit {
    const char *name;
    uint64_t nanoseconds;
} units[] = {
    {"ns", 1},           {"us", 1000},      {"\xC2\xB5s", 1000}, /* the micro sign */
    {"\xCE\xBCs", 1000},                                         /* the Greek letter */
    {"ms", 1000000},     {"s", 1000000000},
};

static uint32_t digit_value(char letter) {
    letter = ascii_lower(letter);
    if (letter >= '0' && letter <= '9')
        return (uint32_t)(letter - '0');
    return letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10) : NONE;
}

struct digits {
    uint64_t value;
    bool any, overflowed;
};

/* An underscore may stand between two digits. */
static struct digits take_digits(const char **text, uint32_t base) {
    struct digits digits = {0};
    for (;; (*text)++) {
        if (digits.any && **text == '_' && digit_value((*text)[1]) < base)
            (*text)++;
        uint32_t digit = digit_value(**text);
        if (digit >= base)
            return digits;
        digits.overflowed |= digits.value > (UINT64_MAX - digit) / base;
        digits.value = digits.value * base + digit;
        digits.any = true;
    }
}

static bool refuse_number(struct reader *reader, struct entry entry, const char *wanted) {
    const char *text = entry.value->text, *comma = strchr(text, ',');
    if (comma && digit_value(*text) < 10 && digit_value(comma[1]) < 10)
        return refuse(reader, entry.value->place,
                      "'%.100s' has a decimal comma or a thousands comma; write 1.5 or 1_000",
                      text);
    if (strchr(text, '\t'))
        return refuse(reader, entry.value->place, "'%.100s' holds a tab; type a space", text);
    if (*text == '-' && digit_value(text[1]) < 10)
        return refuse(reader, entry.value->place, "'%s' cannot be negative", entry.key->text);
    return refuse_value(reader, entry, wanted);
}

uint64_t read_number(struct reader *reader, struct entry entry, uint64_t lowest, uint64_t highest,
                     uint64_t usual) {
    if (!entry.value || !is_sound(reader))
        return usual;
    const char *text = entry.value->text;
    bool is_hex = text[0] == '0' && ascii_lower(text[1]) == 'x';
    text += is_hex ? 2 : 0;
    struct digits digits = take_digits(&text, is_hex ? 16 : 10);
    if (!digits.any || *text)
        refuse_number(reader, entry, "a whole number");
    else if (digits.overflowed || digits.value > highest)
        refuse(reader, entry.value->place, "'%s' is at most %" PRIu64 ", not %.100s",
               entry.key->text, highest, entry.value->text);
    else if (digits.value < lowest)
        refuse(reader, entry.value->place, "'%s' is at least %" PRIu64 ", not %.100s",
               entry.key->text, lowest, entry.value->text);
    return is_sound(reader) ? digits.value : usual;
}

uint64_t read_percentage(struct reader *reader, struct entry entry) {
    if (!entry.value)
        return 0;
    const char *text = entry.value->text;
    struct digits digits = take_digits(&text, 10);
    if (!digits.any || digits.overflowed || digits.value > 100 ||
        !text_equal(text + strspn(text, " "), "%"))
        return refuse_number(reader, entry, "a whole percentage from 0% to 100%");
    return digits.value;
}

/* 0 on failure. */
static uint64_t read_unit(struct reader *reader, struct entry entry, const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_equal_ignoring_case(units[i].name, name))
            return units[i].nanoseconds;
    if (!*name)
        return refuse(reader, entry.value->place, "'%.100s' has no unit; add ns, us, ms or s",
                      entry.value->text);
    if (ascii_lower(*name) < 'a' || ascii_lower(*name) > 'z')
        return refuse_number(reader, entry, "a duration such as 5ms");
    return refuse(reader, entry.value->place, "unknown unit '%.100s'; use ns, us, ms or s", name);
}

uint64_t read_duration(struct reader *reader, struct entry entry, uint64_t usual) {
    if (!entry.value || !is_sound(reader))
        return usual;
    const char *text = entry.value->text;
    if (text_equal(text, "0"))
        return 0;
    struct digits whole = take_digits(&text, 10);
    bool has_point = *text == '.' && digit_value(text[1]) < 10;
    const char *fraction = text + has_point;
    size_t places = has_point ? strspn(fraction, "0123456789") : 0;
    if (!whole.any && !has_point)
        return refuse_number(reader, entry, "a duration such as 5ms");
    text = fraction + places;
    uint64_t scale = read_unit(reader, entry, text + strspn(text, " "));
    uint64_t value = multiply_saturating(whole.value, scale);
    for (size_t i = 0; i < places; i++) {
        scale /= 10;
        if (!scale && fraction[i] != '0')
            refuse(reader, entry.value->place, "'%.100s' is not a whole number of nanoseconds",
                   entry.value->text);
        value = add_saturating(value, scale * digit_value(fraction[i]));
    }
    if (whole.overflowed || value > LONGEST_TIME)
        refuse(reader, entry.value->place, "'%.100s' is too long; a duration is at most 292 years",
               entry.value->text);
    return is_sound(reader) ? value : usual;
}

struct scale {
    bool is_time;
    uint64_t lowest, highest;
};

static uint64_t read_on_scale(struct reader *reader, struct entry entry, struct scale scale) {
    return scale.is_time ? read_duration(reader, entry, 0)
                         : read_number(reader, entry, scale.lowest, scale.highest, 1);
}

static struct amount read_amount(struct reader *reader, struct entry entry, struct scale scale) {
    if (!entry.value || entry.value->kind != NODE_MAP) {
        uint64_t value = read_on_scale(reader, entry, scale);
        return (struct amount){DRAW_FIXED, value, value};
    }
    static const uint32_t companions[DRAW_KEYS] = {0};
    struct entry found[DRAW_KEYS] = {0};
    uint32_t kind = read_kind(reader, entry, &draw_keys, companions, DRAW_KEYS, found);
    if (kind != DRAWN_UNIFORM) {
        uint64_t mean = read_on_scale(reader, found[DRAWN_EXPONENTIAL], scale);
        return (struct amount){DRAW_EXPONENTIAL, mean, mean};
    }
    struct entry range = found[DRAWN_UNIFORM];
    struct amount amount = {.distribution = DRAW_UNIFORM};
    if (range.value->kind != NODE_LIST || range.value->count != 2) {
        refuse(reader, range.value->place, "'uniform' takes two values, [LOW, HIGH]%s",
               range.value->count > 2 ? "; a decimal comma splits a value, so write 1.5" : "");
        return amount;
    }
    amount.low = read_on_scale(reader, item_at(range, 0), scale);
    amount.high = read_on_scale(reader, item_at(range, 1), scale);
    if (amount.low > amount.high)
        refuse(reader, range.value->place, "'uniform' takes the lower value first");
    return amount;
}

struct amount read_drawn_duration(struct reader *reader, struct entry entry) {
    return read_amount(reader, entry, (struct scale){.is_time = true});
}

struct amount read_drawn_number(struct reader *reader, struct entry entry, uint64_t lowest,
                                uint64_t highest) {
    return read_amount(reader, entry, (struct scale){.lowest = lowest, .highest = highest});
}
