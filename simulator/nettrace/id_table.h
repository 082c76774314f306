/* From the ids that a trace gives its definitions to indexes. Writers count ids up from 0 or 1, and
 * those are found in an array; any other id still works, through a map. A zeroed table is empty. */
#ifndef SIMULATOR_NETTRACE_ID_TABLE_H
#define SIMULATOR_NETTRACE_ID_TABLE_H

#include "spec/base/array.h"
#include "spec/base/map.h"

struct id_table {
    ARRAY(uint32_t) dense;
    struct map sparse;
};

/* NONE if the id is not defined. */
static inline uint32_t id_table_get(const struct id_table *table, uint64_t id) {
    if (id < table->dense.count && table->dense.items[id] != NONE)
        return table->dense.items[id];
    return map_get(&table->sparse, id);
}

static inline bool id_table_put(struct id_table *table, uint64_t id, uint32_t index,
                                struct error *error) {
    enum { WIDEST_GAP = 4 };
    if (id > (uint64_t)table->dense.count + WIDEST_GAP)
        return map_put(&table->sparse, id, index, error);
    if (!ARRAY_RESERVE(&table->dense, id + 1, error))
        return false;
    while (table->dense.count <= id)
        table->dense.items[table->dense.count++] = NONE;
    table->dense.items[id] = index;
    return true;
}

static inline void id_table_clear(struct id_table *table) {
    table->dense.count = 0;
    map_release(&table->sparse);
}

static inline void id_table_release(struct id_table *table) {
    ARRAY_RELEASE(&table->dense);
    map_release(&table->sparse);
}

#endif
