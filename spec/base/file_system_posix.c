#include "spec/base/file_system.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool file_remove(const char *path) {
    return unlink(path) == 0;
}

void folder_remove(const char *path) {
    rmdir(path);
}

bool system_is_separator(char character) {
    return character == '/';
}

size_t system_volume_size(const char *path) {
    (void)path;
    return 0;
}

uint64_t system_process_id(void) {
    return (uint64_t)getpid();
}

FILE *system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *system_create_new(const char *path) {
    return fopen(path, "wbx");
}

bool system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool system_create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

char *system_resolve(const char *path) {
    return realpath(path, NULL);
}

bool system_list(const char *folder, bool (*visit)(void *visitor, const char *name),
                 void *visitor) {
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    const struct dirent *entry = readdir(entries);
    while (entry && visit(visitor, entry->d_name))
        entry = readdir(entries);
    closedir(entries);
    return true;
}
