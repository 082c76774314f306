/* Symbols are numbered through the files in order of precedence, and those of the walks follow. */
#include "simulator/side/side_files.h"

#include "simulator/mixed/walks.h"
#include "simulator/side/jitdump.h"
#include "simulator/side/provenance.h"
#include "simulator/side/text_maps.h"
#include "spec/base/arithmetic.h"
#include "spec/base/files.h"
#include "spec/base/text.h"
#include "spec/wire/side_formats.h"

#define NANOSECONDS_PER_SECOND UINT64_C(1000000000)

struct source {
    struct symbol_file symbols;
    struct provenance provenance;
    uint32_t first_symbol;
    bool rejected;
};

struct side_files {
    struct profile *profile;
    struct trace_header header;
    struct source *sources; /* one for each input, in order of precedence */
    uint32_t source_count, symbol_count;
    struct range_index reaches; /* of each source: where it may have something to say */
    struct image_list images;
    struct walks *walks;
    struct image_symbols image;
};

static bool read_jitdump(struct symbol_file *file, struct error *error) {
    struct jitdump dump;
    if (!jitdump_open(&dump, file->input, file->file.name, file->profile, error))
        return false;
    file->timed = dump.timed;
    file->process = dump.process;
    for (struct jitdump_load load; jitdump_next(&dump, &load, error);) {
        struct file_symbol symbol = {.range = {load.address, load.address + load.size},
                                     .time = dump.timed ? load.time : 0,
                                     .offset = load.offset};
        symbol_file_add(file, symbol, load.name, load.name_size, error);
    }
    return !failed(error);
}

/* The process in a name such as perf-4000.map, or 0. */
static uint64_t process_in_name(const char *name, const char *prefix) {
    char digits[11] = {0};
    uint64_t process = 0;
    if (!text_starts_with(name, prefix))
        return 0;
    name += strlen(prefix);
    size_t size = strspn(name, "0123456789");
    if (size >= sizeof digits || !text_starts_with(name + size, ".map"))
        return 0;
    memcpy(digits, name, size);
    return text_to_u64(digits, &process) ? process : 0;
}

static void cut_suffix(char *text, const char *suffix) {
    size_t size = strlen(text), suffix_size = strlen(suffix);
    if (size > suffix_size && text_equal_ignoring_case(text + size - suffix_size, suffix))
        text[size - suffix_size] = '\0';
}

static const char *stem_of_r2r_map(struct symbol_file *file, struct error *error) {
    char *stem = arena_text(&file->arena, file->file.name, error);
    if (stem) {
        cut_suffix(stem, ".gz");
        cut_suffix(stem, side_file_suffixes[SIDE_R2R_MAP]);
        cut_suffix(stem, ".ni");
    }
    return stem;
}

static bool is_inside(const char *dotted, const char *outer) {
    return text_starts_with(dotted, outer) && dotted[strlen(outer)] == '.';
}

static bool has_namespace(const struct symbol_file *file, const char *name) {
    for (uint32_t i = 0; i < file->symbols.count; i++)
        if (is_inside(file->symbols.items[i].frame.type, name))
            return true;
    return false;
}

/* crossgen2 writes MODULE.ni.r2rmap, and the generator NAME.MODULE.ni.r2rmap. So beside
 * Shop.nettrace, Shop.Core.ni.r2rmap is of Core, unless an image or a namespace is Shop.Core. */
static bool read_r2r_map(const struct side_files *files, struct symbol_file *file,
                         const char *trace_name, struct error *error) {
    const char *whole = stem_of_r2r_map(file, error);
    const char *trace_stem = path_stem(trace_name, &file->arena, error);
    if (!whole || !trace_stem)
        return false;
    bool prefixed = is_inside(whole, trace_stem) && !image_list_base(&files->images, whole);
    file->module = prefixed ? whole + strlen(trace_stem) + 1 : whole;
    if (!file->file.base)
        file->file.base = image_list_base(&files->images, file->module);
    if (!read_symbol_map(file, error))
        return false;
    if (prefixed && !image_list_base(&files->images, file->module) && has_namespace(file, whole))
        for (uint32_t i = 0; i < file->symbols.count; i++)
            file->symbols.items[i].frame.module = whole;
    struct diagnostic diagnostic = {
        .code = "r2r-map-no-base", .file = file->file.name, .offset = UINT64_MAX};
    return file->file.base ||
           profile_diagnose(file->profile, diagnostic, error,
                            "it names nothing, since no trace says where %s was loaded; give "
                            "--r2r-map FILE@BASE, or the perfinfo file of .NET 8",
                            file->module);
}

static bool read_contents(struct side_files *files, struct symbol_file *file,
                          const char *trace_name, struct error *error) {
    switch (file->file.kind) {
    case SIDE_JITDUMP:
        return read_jitdump(file, error);
    case SIDE_R2R_MAP:
        return read_r2r_map(files, file, trace_name, error);
    case SIDE_PERF_MAP:
        file->process = process_in_name(file->file.name, "perf-");
        return read_symbol_map(file, error);
    case SIDE_PERF_INFO:
        return read_perf_info(file, &files->images, error);
    case SIDE_WALKS:
        if (files->walks)
            return fail(error, FAILURE_USAGE, "a trace can have only one file of walks");
        files->walks = walks_open(file->input, file->file.name, files->header.pointer_size,
                                  files->profile, error);
        return files->walks != NULL;
    case SIDE_SYMBOLS:
        if (files->image.file_name)
            return fail(error, FAILURE_USAGE, "a trace can have only one file of symbols");
        files->image =
            (struct image_symbols){.file_name = file->file.name, .profile = files->profile};
        return read_image_symbols(file, &files->image, error);
    case SIDE_PERF_DATA:
    case SIDE_FILE_KIND_COUNT:
        break;
    }
    return true;
}

static bool read_source(struct side_files *files, struct source *source, const char *trace_name,
                        struct error *error) {
    struct symbol_file *file = &source->symbols;
    if (!read_contents(files, file, trace_name, error) || !symbol_file_index(file, error) ||
        !provenance_prepare(&source->provenance, file, error))
        return error_in_file(error, input_name(file->input));
    if (file->symbols.count > INT32_MAX - files->symbol_count)
        return fail(error, FAILURE_LIMIT, "the side files hold too many symbols");
    files->symbol_count += file->symbols.count;
    return true;
}

/* There may be thousands of R2R maps, and each speaks only of its own image. */
static bool index_sources(struct side_files *files, struct error *error) {
    struct address_range *reaches = allocate(files->source_count, sizeof *reaches, error);
    for (uint32_t i = 0, first = 0; reaches && i < files->source_count; i++) {
        struct source *source = &files->sources[i];
        source->first_symbol = first;
        first += source->symbols.symbols.count;
        reaches[i] = source->symbols.file.kind != SIDE_R2R_MAP
                         ? (struct address_range){0, UINT64_MAX}
                     : source->symbols.symbols.count ? source->provenance.extent
                                                     : (struct address_range){0, 1};
    }
    if (reaches && files->source_count)
        range_index_build(&files->reaches, reaches, files->source_count, error);
    free(reaches);
    return !failed(error);
}

/* The first source from `from` on that reaches the address, or NONE. */
static uint32_t next_source(const struct side_files *files, uint64_t address, uint32_t from) {
    return range_index_find(&files->reaches, min_u64(address, UINT64_MAX - 1), from).later;
}

static void order_sources(struct side_files *files, const struct side_input *inputs,
                          uint32_t count) {
    for (uint32_t kind = 0; kind < SIDE_FILE_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < count; i++)
            if (inputs[i].file.kind == kind)
                files->sources[files->source_count++].symbols =
                    (struct symbol_file){.file = inputs[i].file,
                                         .input = inputs[i].input,
                                         .profile = files->profile,
                                         .module = UNNAMED_MODULE};
}

struct side_files *side_files_open(const struct side_input *inputs, uint32_t count,
                                   const char *trace_name, const struct trace_header *header,
                                   struct profile *profile, struct error *error) {
    struct side_files *files = allocate(1, sizeof *files, error);
    if (!files)
        return NULL;
    files->profile = profile;
    files->header = *header;
    files->sources = allocate((size_t)count + 1, sizeof *files->sources, error);
    if (!files->sources) {
        free(files);
        return NULL;
    }
    order_sources(files, inputs, count);
    /* Perfinfo goes first, since it gives R2R maps their bases. It has no symbols to number. */
    for (uint32_t i = 0; i < files->source_count && !failed(error); i++)
        if (files->sources[i].symbols.file.kind == SIDE_PERF_INFO)
            read_source(files, &files->sources[i], trace_name, error);
    for (uint32_t i = 0; i < files->source_count && !failed(error); i++)
        if (files->sources[i].symbols.file.kind != SIDE_PERF_INFO)
            read_source(files, &files->sources[i], trace_name, error);
    if (!failed(error) && index_sources(files, error))
        return files;
    side_files_close(files);
    return NULL;
}

void side_files_close(struct side_files *files) {
    if (!files)
        return;
    for (uint32_t i = 0; i < files->source_count; i++) {
        symbol_file_release(&files->sources[i].symbols);
        provenance_release(&files->sources[i].provenance);
    }
    range_index_release(&files->reaches);
    walks_close(files->walks);
    image_symbols_release(&files->image);
    image_list_release(&files->images);
    free(files->sources);
    free(files);
}

struct image_symbols *side_files_image(struct side_files *files) {
    return files->image.file_name ? &files->image : NULL;
}

static uint32_t find_in_symbol_files(const struct side_files *files, uint64_t address,
                                     uint64_t time, uint64_t *until) {
    bool in_jitdump = false;
    for (uint32_t i = next_source(files, address, 0); i != NONE;
         i = next_source(files, address, i + 1)) {
        const struct symbol_file *file = &files->sources[i].symbols;
        /* A perf map lists the same code without times: it would name an owner of another time. */
        if (in_jitdump && file->file.kind == SIDE_PERF_MAP)
            break;
        struct symbol_answer answer = symbol_file_find(file, address, time);
        *until = min_u64(*until, answer.until);
        if (answer.symbol != NONE)
            return files->sources[i].first_symbol + answer.symbol;
        in_jitdump |= answer.ever;
    }
    return NONE;
}

uint32_t side_files_find(const struct side_files *files, uint64_t address, uint64_t ticks,
                         uint64_t *until_ticks) {
    uint64_t rate = files->header.ticks_per_second, until = UINT64_MAX;
    uint32_t code = files->walks ? walks_find(files->walks, address, ticks) : NONE;
    uint32_t symbol =
        code != NONE
            ? files->symbol_count + code
            : find_in_symbol_files(files, address,
                                   multiply_divide(ticks, NANOSECONDS_PER_SECOND, rate), &until);
    if (files->walks)
        *until_ticks = ticks;
    else
        *until_ticks =
            until == UINT64_MAX ? until : multiply_divide(until, rate, NANOSECONDS_PER_SECOND);
    return symbol;
}

uint32_t side_files_frame(struct side_files *files, uint32_t symbol, struct error *error) {
    if (symbol >= files->symbol_count)
        return profile_add_frame(files->profile,
                                 walks_frame(files->walks, symbol - files->symbol_count), error);
    uint32_t after = 0;
    FIND_BOUNDARY(after, files->source_count, i, files->sources[i].first_symbol <= symbol);
    struct source *source = &files->sources[after - 1];
    if (source->rejected)
        return UNKNOWN_FRAME;
    struct file_symbol *found = &source->symbols.symbols.items[symbol - source->first_symbol];
    if (found->contested) {
        struct diagnostic diagnostic = {
            .code = "symbol-overlap", .file = source->symbols.file.name, .offset = found->offset};
        profile_diagnose(files->profile, diagnostic, error,
                         "%s shares its address with another symbol and the file has no times: "
                         "the later line wins, which may be wrong",
                         found->frame.method);
        found->contested = false; /* so that each symbol is counted once */
    }
    return profile_add_frame(files->profile, &found->frame, error);
}

bool side_files_merge_sample(struct side_files *files, struct trace_event *sample, bool *cut,
                             struct error *error) {
    return !files->walks || walks_merge_sample(files->walks, sample, cut, error);
}

void side_files_witness(struct side_files *files, uint64_t start, uint64_t size, const char *method,
                        bool jitted) {
    for (uint32_t i = next_source(files, start, 0); i != NONE; i = next_source(files, start, i + 1))
        provenance_witness(&files->sources[i].provenance, &files->sources[i].symbols, start, size,
                           method, jitted);
}

static bool finish_source(const struct side_files *files, struct source *source,
                          struct error *error) {
    struct symbol_file *file = &source->symbols;
    if (!input_digest(file->input, &file->file.digest, error))
        return error_in_file(error, input_name(file->input));
    if (input_damage(file->input)) {
        struct diagnostic diagnostic = {.code = "side-file-bad-gzip",
                                        .file = file->file.name,
                                        .offset = input_offset(file->input),
                                        .damage = true};
        profile_diagnose(files->profile, diagnostic, error, "%s", input_damage(file->input));
    }
    source->rejected = provenance_rejects(&source->provenance, file, files->header.process, error);
    return !failed(error) && profile_add_side_file(files->profile, file->file, error);
}

bool side_files_finish(struct side_files *files, struct error *error) {
    if (files->walks && !walks_finish(files->walks, error))
        return false;
    for (uint32_t i = 0; i < files->source_count; i++)
        if (!finish_source(files, &files->sources[i], error))
            return false;
    return true;
}
