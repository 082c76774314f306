#include "spec/base/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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

/* As far as we may. A group that the old file did not have gets no more than everyone does. */
static void copy_permissions(int descriptor, const struct stat *model) {
    mode_t mode = model->st_mode & 0777;
    if (fchown(descriptor, model->st_uid, model->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, model->st_gid) != 0)
        mode = (mode & 0707) | (mode & 0007) << 3;
    fchmod(descriptor, mode);
}

FILE *system_create_new(const char *path, const char *model) {
    struct stat status;
    bool replaces = stat(model, &status) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor < 0)
        return NULL;
    if (replaces)
        copy_permissions(descriptor, &status);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        int cause = errno;
        close(descriptor);
        unlink(path);
        errno = cause;
    }
    return file;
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
