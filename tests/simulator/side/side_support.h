/* Opens side files held in memory, as if for a trace "app.nettrace" of process 4000 whose ticks
 * are nanoseconds. */
#ifndef TESTS_SIMULATOR_SIDE_SIDE_SUPPORT_H
#define TESTS_SIMULATOR_SIDE_SIDE_SUPPORT_H

#include "simulator/side/side_files.h"
#include "tests/support/test.h"

struct side_bench {
    struct side_input inputs[4];
    uint32_t count;
    struct side_files *files;
    struct profile *profile;
    struct error error;
};

void bench_add(struct side_bench *bench, struct side_file file, struct bytes content);
void bench_add_text(struct side_bench *bench, enum side_file_kind kind, const char *name,
                    const char *text);
void bench_add_capture(struct side_bench *bench, enum side_file_kind kind, const char *name);

/* False, with the failure in `bench->error`, if the files are refused. */
bool bench_try_open(struct side_bench *bench);
void bench_open(struct side_bench *bench);
void bench_finish(struct side_bench *bench);
void bench_close(struct side_bench *bench);

/* The name of the frame at an address and a time; "?!?" if there is none. */
const char *bench_name(struct side_bench *bench, uint64_t address, uint64_t ticks);

/* Every diagnostic, as "code*count", separated by spaces. */
const char *diagnostic_counts(const struct profile *profile);

struct made_load {
    uint64_t time, address;
    const char *name, *code; /* the code in hex */
};

struct made_jitdump {
    bool big_endian;
    uint32_t machine, process;
    uint64_t flags;
    struct made_load loads[6]; /* up to one with no name */
};

struct bytes make_jitdump(struct made_jitdump dump);

#endif
