#include "simulator/side/provenance.h"

#include <xxhash.h>

static uint64_t key_of(const char *method, uint64_t number) {
    return XXH3_64bits(method, strlen(method)) ^ mix_bits(number);
}

bool provenance_prepare(struct provenance *provenance, const struct symbol_file *file,
                        struct error *error) {
    provenance->extent = (struct address_range){UINT64_MAX, 0};
    for (uint32_t i = 0; i < file->symbols.count; i++) {
        const char *method = file->symbols.items[i].frame.method;
        struct address_range range = file->symbols.items[i].range;
        provenance->extent.start = min_u64(provenance->extent.start, range.start);
        provenance->extent.end = max_u64(provenance->extent.end, range.end);
        if (!map_put(&provenance->placed, key_of(method, range.start), i, error) ||
            !map_put(&provenance->sized, key_of(method, range.end - range.start), i, error))
            return false;
    }
    return true;
}

/* A file may simply lack a body, so that alone is no conflict. An R2R map is held to account only
 * for precompiled code inside its own image: other images have methods of the same names. */
void provenance_witness(struct provenance *provenance, const struct symbol_file *file,
                        uint64_t start, uint64_t size, const char *method, bool jitted) {
    bool is_image = file->file.kind == SIDE_R2R_MAP;
    bool inside = start >= provenance->extent.start && start < provenance->extent.end;
    if (is_image ? jitted || !inside : !jitted)
        return;
    if (map_get(&provenance->placed, key_of(method, start)) != NONE)
        provenance->agreeing++;
    else if (map_get(&provenance->sized, key_of(method, size)) != NONE ||
             symbol_file_find(file, start, UINT64_MAX).ever)
        provenance->conflicting++;
}

bool provenance_rejects(const struct provenance *provenance, const struct symbol_file *file,
                        uint64_t process, struct error *error) {
    struct diagnostic diagnostic = {
        .code = "side-file-foreign", .file = file->file.name, .offset = UINT64_MAX, .damage = true};
    /* A container renumbers processes, so agreeing bodies outweigh an id. */
    if (process && file->process && process != file->process && provenance->agreeing == 0) {
        profile_diagnose(file->profile, diagnostic, error,
                         "it is from process %" PRIu64 " and the trace is from process %" PRIu64
                         ", so it names nothing",
                         file->process, process);
        return true;
    }
    if (provenance->conflicting <= provenance->agreeing)
        return false;
    profile_diagnose(file->profile, diagnostic, error,
                     "it disagrees with the trace on %" PRIu64 " of %" PRIu64
                     " methods, so it names nothing: %s",
                     provenance->conflicting, provenance->conflicting + provenance->agreeing,
                     file->file.kind == SIDE_R2R_MAP
                         ? "its base is wrong, or it is of another build"
                         : "it is from another process");
    return true;
}

void provenance_release(struct provenance *provenance) {
    map_release(&provenance->placed);
    map_release(&provenance->sized);
}
