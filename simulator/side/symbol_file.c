#include "simulator/side/symbol_file.h"

#include "simulator/side/symbol_name.h"
#include "spec/base/text.h"

/* No body of code is this large, and a symbol that is would swallow every unknown address. */
#define IMPOSSIBLE_SIZE (UINT64_C(1) << 31)

bool symbol_file_add(struct symbol_file *file, struct file_symbol symbol, const uint8_t *name,
                     size_t name_size, struct error *error) {
    uint64_t size = symbol.range.end - symbol.range.start;
    if (size == 0)
        return true;
    if (size >= IMPOSSIBLE_SIZE || symbol.range.end < symbol.range.start) {
        struct diagnostic diagnostic = {.code = "symbol-bad-range",
                                        .file = file->file.name,
                                        .offset = symbol.offset,
                                        .damage = true};
        return profile_diagnose(file->profile, diagnostic, error,
                                "a symbol of 0x%" PRIx64 " bytes at 0x%" PRIx64
                                " cannot be code, and was skipped",
                                size, symbol.range.start);
    }
    struct buffer text = {.error = error};
    buffer_from_utf8(&text, name, name_size);
    enum symbol_syntax syntax = file->file.kind == SIDE_R2R_MAP ? SYNTAX_R2R_MAP : SYNTAX_PERF_MAP;
    bool parsed = symbol_name_parse(buffer_string(&text), syntax, file->module, &file->arena,
                                    &symbol.frame, error);
    buffer_release(&text);
    return parsed && ARRAY_APPEND(&file->symbols, symbol, error);
}

static int compare_by_time(const void *left, const void *right) {
    const struct file_symbol *a = left, *b = right;
    return a->time != b->time ? compare_u64(a->time, b->time) : compare_u64(a->offset, b->offset);
}

static bool same_method(const struct frame *a, const struct frame *b) {
    return text_equal(a->method, b->method) && text_equal(a->type, b->type) &&
           text_equal(a->parameters, b->parameters) && text_equal(a->module, b->module);
}

/* A line that repeats the one it replaces inherits its doubt, and adds none. */
static void mark_contested(struct symbol_file *file) {
    struct file_symbol *symbols = file->symbols.items;
    for (uint32_t i = 0; i < file->symbols.count; i++) {
        uint32_t next = file->index.replaced_by[i];
        if (next == NONE)
            continue;
        symbols[i].contested |= !same_method(&symbols[i].frame, &symbols[next].frame);
        symbols[next].contested |= symbols[i].contested;
    }
}

bool symbol_file_index(struct symbol_file *file, struct error *error) {
    if (file->symbols.count == 0)
        return true;
    if (file->timed)
        ARRAY_SORT(&file->symbols, compare_by_time);
    struct address_range *ranges = allocate(file->symbols.count, sizeof *ranges, error);
    if (!ranges)
        return false;
    for (uint32_t i = 0; i < file->symbols.count; i++)
        ranges[i] = file->symbols.items[i].range;
    bool built = range_index_build(&file->index, ranges, file->symbols.count, error);
    free(ranges);
    if (built && !file->timed)
        mark_contested(file);
    return built;
}

static uint32_t symbols_loaded_by(const struct symbol_file *file, uint64_t time) {
    uint32_t low = 0;
    FIND_BOUNDARY(low, file->symbols.count, i, file->symbols.items[i].time <= time);
    return low;
}

struct symbol_answer symbol_file_find(const struct symbol_file *file, uint64_t address,
                                      uint64_t time) {
    uint32_t loaded = symbols_loaded_by(file, time);
    struct range_owners owners = range_index_find(&file->index, address, loaded);
    struct symbol_answer answer = {.symbol = owners.earlier,
                                   .ever = owners.earlier != NONE || owners.later != NONE,
                                   .until = UINT64_MAX};
    uint32_t change = owners.later;
    if (file->timed && owners.earlier != NONE) {
        /* A load over any part of a body shows that all of it had been freed. */
        uint32_t replacement = file->index.replaced_by[owners.earlier];
        if (replacement < loaded)
            answer.symbol = NONE;
        else
            change = replacement;
    }
    if (change != NONE)
        answer.until = file->symbols.items[change].time;
    return answer;
}

void symbol_file_release(struct symbol_file *file) {
    ARRAY_RELEASE(&file->symbols);
    range_index_release(&file->index);
    arena_release(&file->arena);
}
