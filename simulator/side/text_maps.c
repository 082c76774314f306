#include "simulator/side/text_maps.h"

#include "spec/base/text.h"
#include "spec/wire/side_formats.h"

struct text_span {
    const uint8_t *at, *end;
};

struct line_reader {
    struct symbol_file *file;
    const char *shape; /* of a sound line, for messages */
    struct text_span line, rest;
    uint64_t offset;
    uint32_t number, first_bad_number;
    bool any_sound;
};

static size_t span_size(struct text_span span) {
    return (size_t)(span.end - span.at);
}

static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t';
}

static bool skip_blanks(struct text_span *span) {
    const uint8_t *start = span->at;
    while (span->at < span->end && is_blank(*span->at))
        span->at++;
    return span->at > start;
}

static struct text_span trimmed(struct text_span span) {
    skip_blanks(&span);
    while (span.end > span.at && is_blank(span.end[-1]))
        span.end--;
    return span;
}

/* Takes a word, given in lower case, in any case. */
static bool take_word(struct text_span *span, const char *word) {
    size_t size = strlen(word);
    if (span_size(*span) < size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (ascii_lower((char)span->at[i]) != word[i])
            return false;
    span->at += size;
    return true;
}

static bool take_hex(struct text_span *span, uint64_t *value) {
    static const char digits[] = "0123456789abcdef";
    take_word(span, "0x");
    const uint8_t *start = span->at;
    for (*value = 0; span->at < span->end; span->at++) {
        const char *digit = memchr(digits, ascii_lower((char)*span->at), sizeof digits - 1);
        if (!digit)
            break;
        if (*value >> 60)
            return false;
        *value = *value << 4 | (uint64_t)(digit - digits);
    }
    return span->at > start;
}

/* A line also ends at a lone CR. */
static bool take_line(struct line_reader *reader, struct error *error) {
    struct input *input = reader->file->input;
    if (reader->rest.at == reader->rest.end) {
        size_t size = 0;
        reader->offset = input_offset(input);
        if (!input_line(input, &reader->rest.at, &size, error) ||
            !bounds_progress(input_bounds(input), "reading symbols", reader->offset, 0, error))
            return false;
        reader->rest.end = reader->rest.at + size;
    } else {
        reader->offset += span_size(reader->line) + 1;
    }
    const uint8_t *end = memchr(reader->rest.at, '\r', span_size(reader->rest));
    reader->line = (struct text_span){reader->rest.at, end ? end : reader->rest.end};
    reader->rest.at = end ? end + 1 : reader->rest.end;
    reader->number++;
    return true;
}

/* Gives the next line that is neither empty nor a comment, trimmed. */
static bool next_line(struct line_reader *reader, struct text_span *line, struct error *error) {
    while (!failed(error) && take_line(reader, error)) {
        *line = trimmed(reader->line);
        if (span_size(*line) > 0 && (*line->at != '#' || memchr(line->at, 0, span_size(*line))))
            return true;
    }
    return false;
}

static void report_bad_line(struct line_reader *reader, bool garbled, struct error *error) {
    if (!reader->first_bad_number)
        reader->first_bad_number = reader->number;
    struct diagnostic diagnostic = {.code = "symbol-bad-line",
                                    .file = reader->file->file.name,
                                    .offset = reader->offset,
                                    .damage = true};
    if (garbled)
        profile_diagnose(reader->file->profile, diagnostic, error,
                         "line %" PRIu32 " is garbled, as .NET 8 and 10 write a name that is not "
                         "ASCII; a jitdump has such names intact",
                         reader->number);
    else
        profile_diagnose(reader->file->profile, diagnostic, error,
                         "line %" PRIu32 " is not %s, and was skipped", reader->number,
                         reader->shape);
}

static bool finish_lines(const struct line_reader *reader, struct error *error) {
    if (!reader->any_sound && reader->first_bad_number)
        return fail_at(error, FAILURE_TRACE, (struct place){.line = reader->first_bad_number},
                       "not a %s file: no line is %s",
                       side_file_kind_names[reader->file->file.kind], reader->shape);
    return !failed(error);
}

struct entry {
    uint64_t address, size;
    struct text_span name;
};

static bool parse_entry(struct text_span line, struct entry *entry) {
    if (!take_hex(&line, &entry->address) || !skip_blanks(&line) ||
        !take_hex(&line, &entry->size) || !skip_blanks(&line))
        return false;
    entry->name = line;
    return true;
}

/* The runtime garbles the line of a name that is not ASCII and leaves out its newline, so the next
 * entry follows on the same line. Finds the last such entry. Its address has at least 8 digits,
 * which keeps ordinary names from being taken for one. */
static bool find_glued_entry(struct text_span line, struct entry *entry) {
    bool foreign_bytes = false;
    for (const uint8_t *at = line.at; at < line.end; at++)
        foreign_bytes |= *at == 0 || *at >= 0x80;
    for (const uint8_t *at = line.end - 1; foreign_bytes && at > line.at && *at; at--) {
        struct text_span rest = {at, line.end};
        if (take_word(&rest, "0x") && parse_entry((struct text_span){at, line.end}, entry) &&
            entry->address >> 28)
            return true;
    }
    return false;
}

static bool check_r2r_header(const struct line_reader *reader, struct entry entry,
                             struct error *error) {
    if (entry.address != R2R_MAP_VERSION || (span_size(entry.name) == 1 && *entry.name.at == '1'))
        return true;
    return fail_at(error, FAILURE_TRACE, (struct place){.line = reader->number},
                   "R2R map version %.*s is not supported; 1 is",
                   (int)min_u64(span_size(entry.name), 20), (const char *)entry.name.at);
}

static bool add_entry(struct line_reader *reader, struct entry entry, struct error *error) {
    struct symbol_file *file = reader->file;
    reader->any_sound = true;
    if (file->file.kind == SIDE_R2R_MAP) {
        if (entry.address >= R2R_MAP_LOWEST_HEADER && entry.address <= UINT32_MAX)
            return check_r2r_header(reader, entry, error);
        if (entry.address > UINT32_MAX)
            return fail_at(error, FAILURE_TRACE, (struct place){.line = reader->number},
                           "0x%" PRIx64 " is no offset in an image; is this a perf map?",
                           entry.address);
        if (!file->file.base)
            return true;
        entry.address = add_saturating(entry.address, file->file.base);
    } else if (entry.address == R2R_MAP_SIGNATURE && entry.size == 0) {
        return fail_at(error, FAILURE_TRACE, (struct place){.line = reader->number},
                       "this is an R2R map, not a perf map; give it as --r2r-map FILE@BASE");
    }
    struct file_symbol symbol = {.range = {entry.address, entry.address + entry.size},
                                 .offset = reader->offset};
    return symbol_file_add(file, symbol, entry.name.at, span_size(entry.name), error);
}

bool read_symbol_map(struct symbol_file *file, struct error *error) {
    struct line_reader reader = {.file = file, .shape = "ADDRESS SIZE NAME"};
    input_use_text(file->input, error);
    for (struct text_span line; next_line(&reader, &line, error);) {
        struct entry entry;
        bool glued = file->file.kind == SIDE_PERF_MAP && find_glued_entry(line, &entry);
        bool garbled = glued || memchr(line.at, 0, span_size(line));
        bool sound = !garbled && parse_entry(line, &entry);
        if (!sound)
            report_bad_line(&reader, garbled && file->file.kind == SIDE_PERF_MAP, error);
        if (sound || glued)
            add_entry(&reader, entry, error);
    }
    return finish_lines(&reader, error);
}

/* A symbol's type is one letter, which may be a hex digit. */
static bool take_type_letter(struct text_span *span, char *letter) {
    if (span_size(*span) < 3 || !is_blank(span->at[1]))
        return false;
    *letter = (char)*span->at++;
    return skip_blanks(span);
}

/* An undefined symbol has no address, and one that is only a label no size. */
static bool parse_listed_symbol(struct text_span line, struct entry *entry, char *letter) {
    *entry = (struct entry){0};
    bool sound =
        take_type_letter(&line, letter) ||
        (take_hex(&line, &entry->address) && skip_blanks(&line) &&
         (take_type_letter(&line, letter) || (take_hex(&line, &entry->size) && skip_blanks(&line) &&
                                              take_type_letter(&line, letter))));
    entry->name = line;
    return sound && !memchr(line.at, 0, span_size(line));
}

bool read_image_symbols(struct symbol_file *file, struct image_symbols *symbols,
                        struct error *error) {
    struct line_reader reader = {.file = file, .shape = "ADDRESS SIZE TYPE NAME"};
    struct buffer text = {.error = error};
    input_use_text(file->input, error);
    for (struct text_span line; next_line(&reader, &line, error);) {
        struct entry entry;
        char letter = 0;
        text.size = 0;
        if (take_word(&line, "build id:")) {
            skip_blanks(&line);
            buffer_from_utf8(&text, line.at, span_size(line));
            symbols->build_id = arena_text(&symbols->arena, buffer_string(&text), error);
        } else if (parse_listed_symbol(line, &entry, &letter)) {
            reader.any_sound = true;
            buffer_from_utf8(&text, entry.name.at, span_size(entry.name));
            image_symbols_add(symbols, entry.address, entry.size, letter, buffer_string(&text),
                              error);
        } else {
            report_bad_line(&reader, false, error);
        }
    }
    buffer_release(&text);
    return finish_lines(&reader, error);
}

/* Cuts what follows the last of `separators` off a span. False if it holds none. */
static bool cut_last(struct text_span *span, const char *separators, struct text_span *last) {
    for (const uint8_t *at = span->end; at > span->at; at--) {
        if (at[-1] && strchr(separators, at[-1])) {
            *last = trimmed((struct text_span){at, span->end});
            span->end = at - 1;
            return true;
        }
    }
    return false;
}

/* A path may hold semicolons, so the fields are taken from the right. */
static bool parse_image(struct text_span line, struct text_span *module, uint64_t *base) {
    struct text_span base_text, ignored;
    if (line.end[-1] == ';')
        line.end--;
    if (!take_word(&line, "imageload;") || !cut_last(&line, ";", &base_text) ||
        !cut_last(&line, ";", &ignored))
        return false;
    if (!cut_last(&line, "/\\", module))
        *module = line;
    cut_last(module, ".", &ignored);
    module->end =
        module->at + without_native_image_mark((const char *)module->at, span_size(*module));
    *base = 0;
    return (take_word(&base_text, "(nil)") || take_hex(&base_text, base)) &&
           span_size(base_text) == 0;
}

bool read_perf_info(struct symbol_file *file, struct image_list *list, struct error *error) {
    struct line_reader reader = {.file = file, .shape = "ImageLoad;PATH;{MVID};BASE;"};
    input_use_text(file->input, error);
    for (struct text_span line; next_line(&reader, &line, error);) {
        struct text_span module;
        uint64_t base = 0;
        if (!parse_image(line, &module, &base)) {
            report_bad_line(&reader, false, error);
            continue;
        }
        reader.any_sound = true;
        if (base == 0)
            continue;
        const char *name = arena_copy(&file->arena, module.at, span_size(module), error);
        if (!name || !image_list_add(list, name, base, error))
            return false;
    }
    return finish_lines(&reader, error);
}
