#include "simulator/side/image_list.h"

#include "spec/base/map.h"
#include "spec/base/text.h"

static struct hash_search search_for(const char *module) {
    uint64_t hash = 0;
    for (; *module; module++)
        hash = mix_bits(hash ^ (uint8_t)ascii_lower(*module));
    return hash_search(hash);
}

/* NULL if there is none. */
static struct loaded_image *find_image(const struct image_list *list, const char *module) {
    struct hash_search search = search_for(module);
    for (uint32_t index = 0; (index = hash_index_next(&list->by_module, &search)) != NONE;)
        if (text_equal_ignoring_case(list->images.items[index].module, module))
            return &list->images.items[index];
    return NULL;
}

bool image_list_add(struct image_list *list, const char *module, uint64_t base,
                    struct error *error) {
    struct loaded_image image = {module, base}, *earlier = find_image(list, module);
    if (earlier) {
        *earlier = image;
        return true;
    }
    return ARRAY_APPEND(&list->images, image, error) &&
           hash_index_add(&list->by_module, search_for(module), list->images.count - 1, error);
}

uint64_t image_list_base(const struct image_list *list, const char *module) {
    const struct loaded_image *image = find_image(list, module);
    return image ? image->base : 0;
}

void image_list_release(struct image_list *list) {
    ARRAY_RELEASE(&list->images);
    hash_index_release(&list->by_module);
}
