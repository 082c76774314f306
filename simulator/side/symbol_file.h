/* One symbol file in memory: address ranges with their names, in the order in which they took
 * effect. It owns its arrays and texts; diagnostics go to the profile. */
#ifndef SIMULATOR_SIDE_SYMBOL_FILE_H
#define SIMULATOR_SIDE_SYMBOL_FILE_H

#include "simulator/side/range_index.h"
#include "spec/base/input.h"
#include "spec/profile/profile.h"

struct file_symbol {
    struct address_range range;
    uint64_t time;   /* in nanoseconds; 0 in a file without times */
    uint64_t offset; /* of its line or record */
    struct frame frame;
    bool contested; /* the file has no times, and gives some of these bytes another name too */
};

struct symbol_file {
    struct side_file file;
    struct input *input;
    struct profile *profile;
    const char *module; /* for symbols that name none */
    bool timed;
    uint64_t process; /* that it claims to be from; 0 if it does not say */
    ARRAY(struct file_symbol) symbols;
    struct range_index index;
    struct arena arena;
};

/* Adds a symbol whose range, time and offset are set, unless its range is empty or impossible. */
bool symbol_file_add(struct symbol_file *file, struct file_symbol symbol, const uint8_t *name,
                     size_t name_size, struct error *error);

/* Call it after the last symbol, and before symbol_file_find. */
bool symbol_file_index(struct symbol_file *file, struct error *error);

struct symbol_answer {
    uint32_t symbol; /* NONE if there is none at this time */
    bool ever;       /* the file has a symbol here at some time */
    uint64_t until;  /* when the answer next changes; UINT64_MAX for never */
};

struct symbol_answer symbol_file_find(const struct symbol_file *file, uint64_t address,
                                      uint64_t time);

void symbol_file_release(struct symbol_file *file);

#endif
