/* Where each image was loaded, by its module's name in any case. A zeroed list is empty. */
#ifndef SIMULATOR_SIDE_IMAGE_LIST_H
#define SIMULATOR_SIDE_IMAGE_LIST_H

#include "spec/base/array.h"
#include "spec/base/hash_index.h"

struct loaded_image {
    const char *module;
    uint64_t base;
};

struct image_list {
    ARRAY(struct loaded_image) images;
    struct hash_index by_module;
};

/* `module` must outlive the list. A later base replaces an earlier one. */
bool image_list_add(struct image_list *list, const char *module, uint64_t base,
                    struct error *error);

/* 0 if the module is not listed. */
uint64_t image_list_base(const struct image_list *list, const char *module);

void image_list_release(struct image_list *list);

#endif
