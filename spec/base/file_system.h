/* What files.c needs from the operating system. file_system_posix.c and file_system_windows.c each
 * define all of it, with the functions of files.h that take no `error`. Paths are UTF-8, and a
 * failure leaves its cause in errno. */
#ifndef SPEC_BASE_FILE_SYSTEM_H
#define SPEC_BASE_FILE_SYSTEM_H

#include "spec/base/files.h"

bool system_is_separator(char character);

/* How much of the start of a path names a drive or a share, and not a folder. */
size_t system_volume_size(const char *path);

uint64_t system_process_id(void);

FILE *system_open(const char *path, const char *mode);
bool system_replace(const char *from, const char *to);
bool system_create_folder(const char *path);

/* Fails with EEXIST rather than overwrite. On POSIX the file gets the permissions of `model`, if
 * that exists; on Windows, those of its folder. */
FILE *system_create_new(const char *path, const char *model);

/* The whole path of an existing file, with no link in it and "/" between its parts. The caller
 * frees it. */
char *system_resolve(const char *path);

/* Calls `visit` with each name in the folder, in any order, until it returns false. */
bool system_list(const char *folder, bool (*visit)(void *visitor, const char *name), void *visitor);

#endif
