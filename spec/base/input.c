#include "spec/base/input.h"

#include <errno.h>
#include <xxhash.h>
#define ZLIB_CONST
#include <zlib.h>

#include "spec/base/array.h"
#include "spec/base/files.h"
#include "spec/base/text.h"

enum { CHUNK = 128 << 10, FREELY_INFLATED = 256 << 20 };

/* An input is a chain of layers: a file or memory, then perhaps gzip, then perhaps UTF-16. */
struct layer {
    /* Appends to the window, or sets `ended`, or records a failure. */
    void (*fill)(struct input *input, struct layer *layer, struct error *error);
    struct layer *below;
    struct buffer window;
    size_t position;
    uint64_t produced;
    bool ended;
};

struct input {
    struct layer source, gzip, utf16;
    struct layer *top;
    struct layer *digested; /* the source or gzip layer, once it is known which */
    XXH3_state_t *digest;
    const struct bounds *bounds;
    char *name;
    FILE *file;
    const uint8_t *memory;
    uint64_t total; /* the size of the source; 0 for a pipe */
    z_stream stream;
    bool is_text, big_endian;
    const char *damage;
};

/* On x86, the shared library may have a version that uses the processor's widest vectors. */
#if defined(__x86_64__) && defined(__ELF__)
XXH_errorcode XXH3_64bits_update_dispatch(XXH3_state_t *state, const void *input, size_t size)
    __attribute__((weak));
#define UPDATE_DIGEST                                                                              \
    (XXH3_64bits_update_dispatch ? XXH3_64bits_update_dispatch : XXH3_64bits_update)
#else
#define UPDATE_DIGEST XXH3_64bits_update
#endif

static size_t peek_layer(struct input *input, struct layer *layer, size_t wanted,
                         const uint8_t **bytes, struct error *error) {
    struct buffer *window = &layer->window;
    window->error = error;
    while (window->size - layer->position < wanted && !layer->ended && !failed(error)) {
        if (layer->position) {
            window->size -= layer->position;
            memmove(window->data, window->data + layer->position, window->size);
            layer->position = 0;
        }
        size_t before = window->size;
        layer->fill(input, layer, error);
        layer->produced += window->size - before;
        if (layer == input->digested && window->size > before)
            UPDATE_DIGEST(input->digest, window->data + before, window->size - before);
    }
    *bytes = window->data ? window->data + layer->position : (const uint8_t *)"";
    return window->size - layer->position;
}

static void fill_from_memory(struct input *input, struct layer *layer, struct error *error) {
    size_t size = (size_t)min_u64(CHUNK, input->total - layer->produced);
    layer->ended = size < CHUNK;
    if (size && bounds_progress(input->bounds, "reading", layer->produced, input->total, error))
        buffer_bytes(&layer->window, input->memory + layer->produced, size);
}

static void close_file(struct input *input) {
    if (input->file && input->file != stdin)
        fclose(input->file);
    input->file = NULL;
}

static void fill_from_file(struct input *input, struct layer *layer, struct error *error) {
    /* One byte more than a small file has, so that its end is seen. */
    bool is_small = input->total && input->total < CHUNK && !layer->produced;
    size_t wanted = is_small ? (size_t)input->total + 1 : CHUNK;
    if (!buffer_reserve(&layer->window, wanted))
        return;
    size_t size = fread(layer->window.data + layer->window.size, 1, wanted, input->file);
    int cause = errno;
    layer->window.size += size;
    layer->ended = size < wanted;
    if (bounds_progress(input->bounds, "reading", layer->produced, input->total, error) &&
        ferror(input->file))
        fail_file(error, input->name, "cannot read", cause);
    if (layer->ended)
        close_file(input); /* a replay may have thousands of small side files */
}

static bool starts_with_gzip(struct input *input, struct error *error) {
    const uint8_t *bytes = NULL;
    return peek_layer(input, &input->source, 3, &bytes, error) >= 3 &&
           memcmp(bytes, "\x1F\x8B\x08", 3) == 0;
}

/* Whether what follows a member is another, or as much of its start as the input holds. */
static bool has_another_member(struct input *input, struct error *error) {
    const uint8_t *bytes = NULL;
    size_t size = peek_layer(input, &input->source, 2, &bytes, error);
    return size && memcmp(bytes, "\x1F\x8B", (size_t)min_u64(size, 2)) == 0;
}

static void fill_from_gzip(struct input *input, struct layer *layer, struct error *error) {
    z_stream *stream = &input->stream;
    size_t available = peek_layer(input, layer->below, 1, &stream->next_in, error);
    uint64_t ratio = layer->produced / max_u64(layer->below->produced, 1);
    if (layer->produced > FREELY_INFLATED &&
        !bounds_allow(input->bounds, LIMIT_INFLATION, ratio, (struct place){0}, error))
        error_in_file(error, input->name);
    if (failed(error) || !buffer_reserve(&layer->window, CHUNK))
        return;
    stream->avail_in = (uInt)available;
    stream->next_out = layer->window.data + layer->window.size;
    stream->avail_out = CHUNK;
    int status = inflate(stream, Z_NO_FLUSH);
    layer->below->position += available - stream->avail_in;
    layer->window.size += CHUNK - stream->avail_out;
    if (status == Z_MEM_ERROR) {
        fail_memory(error);
    } else if (status == Z_STREAM_END) {
        layer->ended = !has_another_member(input, error) || inflateReset(stream) != Z_OK;
    } else if (status != Z_OK) {
        layer->ended = true;
        input->damage = available ? "the gzip data is damaged" : "the gzip data is cut short";
    }
}

static void fill_from_utf16(struct input *input, struct layer *layer, struct error *error) {
    const uint8_t *bytes = NULL;
    uint8_t units[4096];
    size_t available = peek_layer(input, layer->below, sizeof units, &bytes, error);
    size_t size = (size_t)min_u64(available, sizeof units) & ~(size_t)1;
    for (size_t i = 0; i < size; i++)
        units[i] = bytes[i ^ input->big_endian];
    if (size == sizeof units && (units[size - 1] & 0xFC) == 0xD8)
        size -= 2; /* keep a surrogate pair together */
    buffer_from_utf16(&layer->window, units, size);
    layer->below->position += size;
    layer->ended = available < sizeof units;
}

static void add_layer(struct input *input, struct layer *layer,
                      void (*fill)(struct input *, struct layer *, struct error *)) {
    *layer = (struct layer){.fill = fill, .below = input->top};
    input->top = layer;
}

static struct input *create(const char *name, const struct bounds *bounds, struct error *error) {
    struct input *input = allocate(1, sizeof *input, error);
    if (!input)
        return NULL;
    input->bounds = bounds;
    input->name = allocate(strlen(name) + 1, 1, error);
    input->digest = XXH3_createState();
    if (!input->name || !input->digest) {
        fail_memory(error);
        input_close(input);
        return NULL;
    }
    memcpy(input->name, name, strlen(name) + 1);
    XXH3_64bits_reset(input->digest);
    return input;
}

/* Looks at the first bytes. Closes the input on failure. */
static struct input *begin(struct input *input, struct error *error) {
    if (starts_with_gzip(input, error)) {
        if (inflateInit2(&input->stream, 16 + MAX_WBITS) == Z_OK)
            add_layer(input, &input->gzip, fill_from_gzip);
        else
            fail_memory(error);
    } else if (input->source.window.size) {
        XXH3_64bits_update(input->digest, input->source.window.data, input->source.window.size);
    }
    input->digested = input->top;
    if (!failed(error))
        return input;
    input_close(input);
    return NULL;
}

struct input *input_open(const char *path, const struct bounds *bounds, struct error *error) {
    return input_open_as(path, text_equal(path, "-") ? "(standard input)" : path, bounds, error);
}

struct input *input_open_as(const char *path, const char *name, const struct bounds *bounds,
                            struct error *error) {
    bool standard = text_equal(path, "-");
    struct input *input = create(name, bounds, error);
    if (!input)
        return NULL;
    add_layer(input, &input->source, fill_from_file);
    input->file = standard ? stdin : file_open(path, "rb", error);
    input->total = standard ? 0 : file_size(path);
    return begin(input, error);
}

struct input *input_from_memory(const char *name, const void *bytes, size_t size,
                                const struct bounds *bounds, struct error *error) {
    struct input *input = create(name, bounds, error);
    if (!input)
        return NULL;
    add_layer(input, &input->source, fill_from_memory);
    input->memory = bytes;
    input->total = size;
    return begin(input, error);
}

void input_close(struct input *input) {
    if (!input)
        return;
    close_file(input);
    if (input->gzip.fill)
        inflateEnd(&input->stream);
    buffer_release(&input->source.window);
    buffer_release(&input->gzip.window);
    buffer_release(&input->utf16.window);
    XXH3_freeState(input->digest);
    free(input->name);
    free(input);
}

const char *input_name(const struct input *input) {
    return input->name;
}

const struct bounds *input_bounds(const struct input *input) {
    return input->bounds;
}

bool input_use_text(struct input *input, struct error *error) {
    const uint8_t *bytes = NULL;
    if (input->is_text || input_peek(input, 4, &bytes, error) < 2)
        return !failed(error);
    input->is_text = true;
    bool four = input_peek(input, 4, &bytes, error) >= 4;
    bool little = memcmp(bytes, "\xFF\xFE", 2) == 0 ||
                  (four && bytes[0] && !bytes[1] && bytes[2] && !bytes[3]);
    input->big_endian = memcmp(bytes, "\xFE\xFF", 2) == 0 ||
                        (four && !bytes[0] && bytes[1] && !bytes[2] && bytes[3]);
    if (little || input->big_endian)
        add_layer(input, &input->utf16, fill_from_utf16);
    if (input_peek(input, 3, &bytes, error) >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0)
        input_skip(input, 3);
    return !failed(error);
}

size_t input_peek(struct input *input, size_t wanted, const uint8_t **bytes, struct error *error) {
    return peek_layer(input, input->top, wanted, bytes, error);
}

void input_skip(struct input *input, size_t size) {
    input->top->position += size;
}

uint64_t input_offset(const struct input *input) {
    return input->top->produced - (input->top->window.size - input->top->position);
}

bool input_line(struct input *input, const uint8_t **line, size_t *size, struct error *error) {
    size_t searched = 0;
    const uint8_t *end = NULL;
    while (!end) {
        size_t available = input_peek(input, searched + 1, line, error);
        if (!bounds_allow(input->bounds, LIMIT_RECORD_BYTES, searched, (struct place){0}, error))
            return error_in_file(error, input->name);
        if (available == searched)
            break;
        end = memchr(*line + searched, '\n', available - searched);
        searched = available;
    }
    *size = end ? (size_t)(end - *line) : searched;
    input_skip(input, *size + (end != NULL));
    if (*size && (*line)[*size - 1] == '\r')
        --*size;
    return searched && !failed(error);
}

const char *input_damage(const struct input *input) {
    return input->damage;
}

bool input_digest(struct input *input, uint64_t *digest, struct error *error) {
    const uint8_t *bytes = NULL;
    for (size_t size = 0; (size = input_peek(input, 1, &bytes, error)) > 0;)
        input_skip(input, size);
    *digest = XXH3_64bits_digest(input->digest);
    return !failed(error);
}
