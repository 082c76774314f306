/* Finds the one thing that has a name. A zeroed directory is empty, and it keeps its own copy of
 * each name. */
#ifndef SPEC_SCENARIO_DIRECTORY_H
#define SPEC_SCENARIO_DIRECTORY_H

#include "spec/base/intern.h"

struct directory {
    struct intern_table names;
    ARRAY(uint32_t) indexes;
};

#define SHARED (NONE - 1)

bool directory_add(struct directory *directory, const char *name, size_t size, uint32_t index,
                   struct error *error);

/* The index that was added; NONE if there is none, and SHARED if there are several. */
uint32_t directory_find(const struct directory *directory, const char *name, size_t size);
void directory_release(struct directory *directory);

#endif
