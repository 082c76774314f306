#include "spec/scenario/yaml_out.h"

#include "spec/base/text.h"

/* YAML takes a key of at most 1024 characters unless a question mark announces it. */
enum { INDENT = 2, LONGEST_SIMPLE_KEY = 1000, LONGEST_ESCAPE = 6 };

static bool is_letter(char letter) {
    return (ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z') || letter == '_';
}

static bool can_be_plain(const char *text, bool in_flow) {
    static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (text_equal_ignoring_case(text, reserved[i]))
            return false;
    if (!is_letter(*text) || text_ends_with(text, " "))
        return false;
    const char *allowed = in_flow ? "0123456789.-+<>$`!/" : "0123456789.-+<>$`!/()[],=&*| ";
    for (; *text; text++)
        if (!is_letter(*text) && !strchr(allowed, *text))
            return false;
    return true;
}

/* Controls, invisible and directional marks, surrogates, and what YAML bans or takes for a break.
 */
static bool needs_escape(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0xA0) || code_point == 0x61C ||
           (code_point >= 0x2000 && code_point <= 0x206F) || is_surrogate(code_point) ||
           code_point == 0xFEFF || code_point == 0xFFFE || code_point == 0xFFFF;
}

static void put_scalar(struct yaml_out *out, const char *text) {
    if (can_be_plain(text, out->braces)) {
        buffer_text(out->buffer, text);
        return;
    }
    buffer_byte(out->buffer, '"');
    while (*text) {
        uint32_t code_point = text_next(&text);
        if (code_point == '"' || code_point == '\\')
            buffer_byte(out->buffer, '\\');
        if (needs_escape(code_point))
            buffer_format(out->buffer, "\\u%04" PRIX32, code_point);
        else
            buffer_code_point(out->buffer, code_point);
    }
    buffer_byte(out->buffer, '"');
}

static void start_line(struct yaml_out *out) {
    if (out->has_lines)
        buffer_byte(out->buffer, '\n');
    buffer_fill(out->buffer, ' ', out->indent - (out->starts_item ? INDENT : 0));
    if (out->starts_item)
        buffer_text(out->buffer, "- ");
    out->starts_item = false;
    out->has_lines = true;
}

static void separate(struct yaml_out *out) {
    if (!out->braces)
        buffer_byte(out->buffer, ' ');
    else if (out->needs_comma)
        buffer_text(out->buffer, ", ");
    out->needs_comma = true;
}

void yaml_key(struct yaml_out *out, const char *key) {
    if (out->braces) {
        separate(out);
        buffer_format(out->buffer, "%s: ", key);
        out->needs_comma = false;
        return;
    }
    bool is_long =
        strlen(key) * (can_be_plain(key, false) ? 1 : LONGEST_ESCAPE) > LONGEST_SIMPLE_KEY;
    start_line(out);
    if (is_long)
        buffer_text(out->buffer, "? ");
    put_scalar(out, key);
    if (is_long)
        start_line(out);
    buffer_byte(out->buffer, ':');
}

void yaml_text(struct yaml_out *out, const char *text) {
    separate(out);
    put_scalar(out, text);
}

void yaml_plain(struct yaml_out *out, const char *format, ...) {
    separate(out);
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(out->buffer, format, arguments);
    va_end(arguments);
}

void yaml_open(struct yaml_out *out) {
    out->indent += INDENT;
}

void yaml_close(struct yaml_out *out) {
    out->indent -= INDENT;
}

void yaml_open_item(struct yaml_out *out) {
    yaml_open(out);
    out->starts_item = true;
}

void yaml_open_flow(struct yaml_out *out, const char *bracket) {
    yaml_plain(out, "%s", bracket);
    out->braces++;
    out->needs_comma = false;
}

void yaml_close_flow(struct yaml_out *out, const char *bracket) {
    buffer_text(out->buffer, bracket);
    out->braces--;
    out->needs_comma = true;
}
