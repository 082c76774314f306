#include "spec/scenario/directory.h"

bool directory_add(struct directory *directory, const char *name, size_t size, uint32_t index,
                   struct error *error) {
    uint32_t slot = intern(&directory->names, name, size, error);
    if (slot >= directory->indexes.count)
        return slot != NONE && ARRAY_APPEND(&directory->indexes, index, error);
    directory->indexes.items[slot] = SHARED;
    return true;
}

uint32_t directory_find(const struct directory *directory, const char *name, size_t size) {
    uint32_t slot = intern_find(&directory->names, name, size);
    return slot < directory->indexes.count ? directory->indexes.items[slot] : NONE;
}

void directory_release(struct directory *directory) {
    intern_release(&directory->names);
    ARRAY_RELEASE(&directory->indexes);
}
