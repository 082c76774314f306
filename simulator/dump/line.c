#include "simulator/dump/line.h"

#include "spec/base/text.h"

void line_begin(struct line *line, uint64_t offset, const char *record) {
    if (line->json)
        buffer_format(line->out, "{\"offset\": %" PRIu64 ", \"record\": \"%s\"", offset, record);
    else
        buffer_format(line->out, "%10" PRIu64 "  %s", offset, record);
    line->at_start = false;
}

void line_end(struct line *line) {
    buffer_text(line->out, line->json ? "}\n" : "\n");
}

void line_key(struct line *line, const char *key) {
    if (!line->at_start)
        buffer_text(line->out, line->json ? ", " : " ");
    line->at_start = false;
    if (!key)
        return;
    if (line->json)
        buffer_json_string(line->out, key);
    else
        buffer_printable(line->out, key);
    buffer_text(line->out, line->json ? ": " : "=");
}

void line_open(struct line *line, const char *key, char bracket) {
    line_key(line, key);
    buffer_bytes(line->out, &bracket, 1);
    line->at_start = true;
}

void line_close(struct line *line, char bracket) {
    buffer_bytes(line->out, &bracket, 1);
    line->at_start = false;
}

void line_number(struct line *line, const char *key, uint64_t number) {
    line_key(line, key);
    buffer_format(line->out, "%" PRIu64, number);
}

void line_signed(struct line *line, const char *key, uint64_t number, size_t width) {
    uint64_t sign = UINT64_C(1) << (8 * width - 1);
    line_key(line, key);
    buffer_format(line->out, "%s%" PRIu64, number & sign ? "-" : "",
                  number & sign ? sign - (number - sign) : number);
}

void line_boolean(struct line *line, const char *key, bool value) {
    line_key(line, key);
    buffer_text(line->out, value ? "true" : "false");
}

void line_address(struct line *line, const char *key, uint64_t address) {
    const char *quote = line->json ? "\"" : "";
    line_key(line, key);
    buffer_format(line->out, "%s0x%" PRIx64 "%s", quote, address, quote);
}

void line_text(struct line *line, const char *key, const char *text) {
    line_key(line, key);
    buffer_json_string(line->out, text);
}

static void append_hex(struct buffer *text, const uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        buffer_bytes(text, &digits[bytes[i] >> 4], 1);
        buffer_bytes(text, &digits[bytes[i] & 15], 1);
    }
}

void line_encoded(struct line *line, const char *key, enum field_encoding encoding,
                  const uint8_t *bytes, size_t size) {
    struct buffer *text = &line->scratch;
    text->size = 0;
    if (encoding == ENCODING_UTF16) {
        buffer_from_utf16(text, bytes, size);
    } else if (encoding == ENCODING_UTF8) {
        buffer_from_utf8(text, bytes, size);
    } else if (encoding == ENCODING_GUID) {
        buffer_format(text, "%08" PRIx64 "-%04" PRIx64 "-%04" PRIx64 "-%02x%02x-",
                      load_integer(bytes, 4), load_integer(bytes + 4, 2),
                      load_integer(bytes + 6, 2), bytes[8], bytes[9]);
        append_hex(text, bytes + 10, 6);
    } else {
        append_hex(text, bytes, size);
    }
    line_text(line, key, buffer_string(text));
}
