/* Readers of the side files that are lines of text. A bad line is counted in a diagnostic and
 * skipped; a file that has only bad lines is an error. */
#ifndef SIMULATOR_SIDE_TEXT_MAPS_H
#define SIMULATOR_SIDE_TEXT_MAPS_H

#include "simulator/side/image_list.h"
#include "simulator/side/image_symbols.h"
#include "simulator/side/symbol_file.h"

/* Reads a perf map, or an R2R map at `file->file.base`. */
bool read_symbol_map(struct symbol_file *file, struct error *error);

/* Reads the output of `nm -n -S`, with the line "Build ID: HEX" of `readelf -n` anywhere in it. */
bool read_image_symbols(struct symbol_file *file, struct image_symbols *symbols,
                        struct error *error);

/* Adds those images of a perfinfo file that have a base. */
bool read_perf_info(struct symbol_file *file, struct image_list *list, struct error *error);

#endif
