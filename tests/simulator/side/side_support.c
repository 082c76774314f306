#include "tests/simulator/side/side_support.h"

void bench_add(struct side_bench *bench, struct side_file file, struct bytes content) {
    struct input *input =
        input_from_memory(file.name, content.data, content.size, NULL, &bench->error);
    assert_no_error(&bench->error);
    bench->inputs[bench->count++] = (struct side_input){file, input};
}

void bench_add_text(struct side_bench *bench, enum side_file_kind kind, const char *name,
                    const char *text) {
    bench_add(bench, (struct side_file){.kind = kind, .name = name},
              (struct bytes){(const uint8_t *)text, strlen(text)});
}

void bench_add_capture(struct side_bench *bench, enum side_file_kind kind, const char *name) {
    bench_add(bench, (struct side_file){.kind = kind, .name = name},
              read_file(formatted("tests/data/captured/%s.gz", name)));
}

bool bench_try_open(struct side_bench *bench) {
    struct trace_header header = {
        .version = 4, .ticks_per_second = 1000000000, .pointer_size = 8, .process = 4000};
    bench->profile = profile_create(&bench->error);
    assert_no_error(&bench->error);
    bench->files = side_files_open(bench->inputs, bench->count, "out/app.nettrace", &header,
                                   bench->profile, &bench->error);
    return bench->files != NULL;
}

void bench_open(struct side_bench *bench) {
    bench_try_open(bench);
    assert_no_error(&bench->error);
}

void bench_finish(struct side_bench *bench) {
    side_files_finish(bench->files, &bench->error);
    assert_no_error(&bench->error);
}

void bench_close(struct side_bench *bench) {
    side_files_close(bench->files);
    profile_destroy(bench->profile);
    for (uint32_t i = 0; i < bench->count; i++)
        input_close(bench->inputs[i].input);
}

const char *bench_name(struct side_bench *bench, uint64_t address, uint64_t ticks) {
    uint64_t until = 0;
    uint32_t symbol = side_files_find(bench->files, address, ticks, &until);
    uint32_t frame =
        symbol == NONE ? UNKNOWN_FRAME : side_files_frame(bench->files, symbol, &bench->error);
    assert_no_error(&bench->error);
    return bench->profile->frames.items[frame].name;
}

const char *diagnostic_counts(const struct profile *profile) {
    const char *text = "";
    for (uint32_t i = 0; i < profile->diagnostics.count; i++)
        text = formatted("%s%s%s*%" PRIu64, text, i ? " " : "", profile->diagnostics.items[i].code,
                         profile->diagnostics.items[i].count);
    return text;
}

static const char *hex_field(bool big_endian, uint64_t value, size_t width) {
    uint8_t bytes[8];
    for (size_t i = 0; i < width; i++)
        bytes[big_endian ? width - 1 - i : i] = (uint8_t)(value >> (8 * i));
    return to_hex(bytes, width);
}

struct bytes make_jitdump(struct made_jitdump dump) {
    const uint64_t header[][2] = {
        {0x4A695444, 4},   {1, 4}, {40, 4},        {dump.machine, 4}, {0, 4},
        {dump.process, 4}, {0, 8}, {dump.flags, 8}};
    const char *hex = "";
    for (size_t i = 0; i < COUNT_OF(header); i++)
        hex = formatted("%s %s", hex, hex_field(dump.big_endian, header[i][0], header[i][1]));
    for (const struct made_load *load = dump.loads; load->name; load++) {
        size_t name_size = strlen(load->name) + 1, code_size = from_hex(load->code).size;
        const uint64_t fields[][2] = {{0, 4},
                                      {56 + name_size + code_size, 4},
                                      {load->time, 8},
                                      {dump.process, 4},
                                      {dump.process, 4},
                                      {load->address, 8},
                                      {load->address, 8},
                                      {code_size, 8},
                                      {1, 8}};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            hex = formatted("%s %s", hex, hex_field(dump.big_endian, fields[i][0], fields[i][1]));
        hex = formatted("%s %s %s", hex, to_hex(load->name, name_size), load->code);
    }
    return from_hex(hex);
}
