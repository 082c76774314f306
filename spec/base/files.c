#include "spec/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "spec/base/text.h"

enum file_kind file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    if (S_ISREG(status.st_mode))
        return FILE_REGULAR;
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

uint64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

bool fail_file(struct error *error, const char *path, const char *action, int cause) {
    if (failed(error))
        return false;
    if (cause == ENOMEM)
        return fail_memory(error);
    fail(error, FAILURE_IO, "%s: %s", action, strerror(cause));
    return error_in_file(error, path);
}

FILE *file_open(const char *path, const char *mode, struct error *error) {
    bool folder = file_kind(path) == FILE_FOLDER;
    FILE *file = folder ? NULL : fopen(path, mode);
    if (!file)
        fail_file(error, path, "cannot open", folder ? EISDIR : errno);
    return file;
}

FILE *file_create_beside(const char *path, struct arena *arena, const char **created,
                         struct error *error) {
    for (uint32_t attempt = 0;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".tracesmith-%" PRIu64 "-%" PRIu32, (uint64_t)getpid(),
                 attempt);
        const char *candidate = path_beside(path, name, arena, error);
        if (!candidate)
            return NULL;
        FILE *file = fopen(candidate, "wbx");
        if (file) {
            *created = candidate;
            return file;
        }
        if (errno != EEXIST) {
            fail_file(error, path, "cannot create", errno);
            return NULL;
        }
    }
}

const char *file_follow_links(const char *path, struct arena *arena, struct error *error) {
    char *resolved = realpath(path, NULL);
    if (!resolved && errno == ENOMEM) {
        fail_memory(error);
        return NULL;
    }
    const char *copy = arena_text(arena, resolved ? resolved : path, error);
    free(resolved);
    return copy;
}

bool file_replace(const char *from, const char *to, struct error *error) {
    return rename(from, to) == 0 || fail_file(error, to, "cannot write", errno);
}

static bool is_separator(char character) {
    return character == '/';
}

static bool create_one_folder(const char *path, struct error *error) {
    if (mkdir(path, 0777) == 0)
        return true;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    return file_kind(path) == FILE_FOLDER ||
           fail_file(error, path, "cannot create the folder", cause);
}

bool folder_create(const char *path, struct error *error) {
    struct arena arena = {0};
    char *partial = arena_text(&arena, path, error);
    bool done = partial != NULL;
    for (size_t i = 1; done && path[0] && path[i]; i++) {
        if (!is_separator(path[i]))
            continue;
        partial[i] = 0;
        done = create_one_folder(partial, error);
        partial[i] = path[i];
    }
    arena_release(&arena);
    return done && create_one_folder(path, error);
}

void folder_remove(const char *path) {
    rmdir(path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_list(const char *folder, struct path_list *list, struct error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return fail_file(error, folder, "cannot list", errno);
    uint32_t first = list->paths.count;
    for (const struct dirent *entry = NULL; (entry = readdir(entries)) != NULL;) {
        if (entry->d_name[0] == '.')
            continue;
        const char *path = path_join(folder, entry->d_name, &list->arena, error);
        if (!path || !ARRAY_APPEND(&list->paths, path, error))
            break;
    }
    closedir(entries);
    if (list->paths.count > first)
        sort_items(list->paths.items + first, list->paths.count - first, sizeof(const char *),
                   compare_paths);
    return !failed(error);
}

void path_list_release(struct path_list *list) {
    ARRAY_RELEASE(&list->paths);
    arena_release(&list->arena);
}

const char *path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_separator(*path))
            name = path + 1;
    return name;
}

const char *path_stem(const char *path, struct arena *arena, struct error *error) {
    char *stem = arena_text(arena, path_name(path), error);
    for (bool again = stem != NULL; again;) {
        char *dot = strrchr(stem, '.');
        if (!dot || dot == stem)
            break;
        again = text_equal_ignoring_case(dot, ".gz");
        *dot = 0;
    }
    return stem;
}

const char *path_beside(const char *path, const char *name, struct arena *arena,
                        struct error *error) {
    return arena_format(arena, error, "%.*s%s", (int)(path_name(path) - path), path, name);
}

const char *path_join(const char *folder, const char *name, struct arena *arena,
                      struct error *error) {
    return arena_format(arena, error, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}
