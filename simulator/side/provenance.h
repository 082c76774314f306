/* Weighs the evidence that a symbol file is not from the process that was traced. The code bodies
 * that the trace names are the witnesses: each is where the file has it, elsewhere, or not in it.
 * A zeroed value is ready to be prepared. */
#ifndef SIMULATOR_SIDE_PROVENANCE_H
#define SIMULATOR_SIDE_PROVENANCE_H

#include "simulator/side/symbol_file.h"

struct provenance {
    struct map placed; /* hashes of a method's name and start */
    struct map sized;  /* hashes of a method's name and size */
    struct address_range extent;
    uint64_t agreeing, conflicting;
};

bool provenance_prepare(struct provenance *provenance, const struct symbol_file *file,
                        struct error *error);
void provenance_witness(struct provenance *provenance, const struct symbol_file *file,
                        uint64_t start, uint64_t size, const char *method, bool jitted);

/* True, with a diagnostic, if the file must not be used. `process` is 0 if the trace has none. */
bool provenance_rejects(const struct provenance *provenance, const struct symbol_file *file,
                        uint64_t process, struct error *error);

void provenance_release(struct provenance *provenance);

#endif
