/* Paths and the file system. Paths are UTF-8 on every system; file_system.h has what differs. */
#ifndef SPEC_BASE_FILES_H
#define SPEC_BASE_FILES_H

#include <stdio.h>

#include "spec/base/arena.h"
#include "spec/base/array.h"

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL };

enum file_kind file_kind(const char *path); /* follows links */
uint64_t file_size(const char *path);       /* 0 unless it is a regular file */

/* Records "path: action: the system's words for `cause`", and returns false. */
bool fail_file(struct error *error, const char *path, const char *action, int cause);

/* Like fopen, but refuses a folder. */
FILE *file_open(const char *path, const char *mode, struct error *error);

/* Creates a new hidden file in the folder of `path`, and gives its path in `created`. It is fit to
 * replace `path`, whose permissions it takes. */
FILE *file_create_beside(const char *path, struct arena *arena, const char **created,
                         struct error *error);

/* The file that a link finally refers to, or `path` itself. */
const char *file_follow_links(const char *path, struct arena *arena, struct error *error);

/* Fails if `output` is another name for `used`, or the same name for a file still to come. */
bool file_spare(const char *output, const char *used, struct error *error);

/* Renames in one step, replacing `to`. */
bool file_replace(const char *from, const char *to, struct error *error);

bool file_remove(const char *path);

/* Creates a folder and any missing parents. */
bool folder_create(const char *path, struct error *error);

/* Removes a folder if it is empty. */
void folder_remove(const char *path);

struct path_list {
    ARRAY(const char *) paths;
    struct arena arena;
};

/* Appends the paths of a folder's entries, sorted, without those whose name starts with a dot. */
bool folder_list(const char *folder, struct path_list *list, struct error *error);
void path_list_release(struct path_list *list);

/* The part of a path after its last separator. */
const char *path_name(const char *path);

/* The name without its last extension, nor a ".gz" after that. */
const char *path_stem(const char *path, struct arena *arena, struct error *error);

/* The path of `name` in the same folder as `path`. */
const char *path_beside(const char *path, const char *name, struct arena *arena,
                        struct error *error);

const char *path_join(const char *folder, const char *name, struct arena *arena,
                      struct error *error);

#endif
