#include "tests/support/test.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "spec/base/files.h"

static struct arena kept;

static void *keep(struct buffer *buffer) {
    void *copy = arena_copy(&kept, buffer->data, buffer->size, buffer->error);
    ck_assert(copy && !failed(buffer->error));
    buffer_release(buffer);
    return copy;
}

void assert_contains_at(const char *file, int line, const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "%s:%d: no \"%s\" in:\n%.3000s", file, line, part, text);
}

const char *formatted(const char *format, ...) {
    struct error error = {0};
    struct buffer text = {.error = &error};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return keep(&text);
}

const char *described(const struct error *error) {
    char text[ERROR_TEXT_SIZE];
    error_describe(error, text);
    return formatted("%s", text);
}

struct bytes from_hex(const char *hex) {
    struct error error = {0};
    struct buffer bytes = {.error = &error};
    for (hex += strspn(hex, " \n"); *hex; hex += 2 + strspn(hex + 2, " \n")) {
        char pair[] = {hex[0], hex[1], 0}, *end = NULL;
        buffer_byte(&bytes, (uint8_t)strtoul(pair, &end, 16));
        if (end != pair + 2)
            ck_abort_msg("not hex: %s", hex);
    }
    size_t size = bytes.size;
    return (struct bytes){keep(&bytes), size};
}

const char *to_hex(const void *data, size_t size) {
    struct error error = {0};
    struct buffer text = {.error = &error};
    for (size_t i = 0; i < size; i++)
        buffer_format(&text, "%s%02x", i ? " " : "", ((const uint8_t *)data)[i]);
    return keep(&text);
}

struct bytes read_file(const char *path) {
    struct error error = {0};
    struct buffer content = {.error = &error};
    FILE *file = file_open(path, "rb", &error);
    assert_no_error(&error);
    char chunk[4096];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_bytes(&content, chunk, size);
    fclose(file);
    size_t size = content.size;
    return (struct bytes){keep(&content), size};
}

const char *read_text(const char *path) {
    return (const char *)read_file(path).data;
}

const char *scratch_path(const char *name) {
    static const char *folder;
    if (!folder) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/XXXXXX", getenv("TEST_SCRATCH"));
        ck_assert(mkdtemp(pattern));
        folder = formatted("%s", pattern);
    }
    return formatted("%s/%s", folder, name);
}

const char *scratch_file(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

struct outcome shell(const char *format, ...) {
    struct error error = {0};
    struct buffer command = {.error = &error};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&command, format, arguments);
    va_end(arguments);
    const char *text = keep(&command), *folder = scratch_path("");
    const char *out = formatted("%.*s.out", (int)strlen(folder) - 1, folder);
    const char *err = formatted("%.*s.err", (int)strlen(folder) - 1, folder);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (chdir(folder) == 0 && freopen("/dev/null", "r", stdin) && freopen(out, "w", stdout) &&
            freopen(err, "w", stderr))
            execlp("sh", "sh", "-c", text, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return (struct outcome){code, read_text(out), read_text(err)};
}
