/* What the parts of scenario_write share.
 *
 * The writer goes by keys and indexes alone, so it also takes a model that was built or edited in
 * memory and has no places, ordinals or state machines. scenario_reread then checks one. */
#ifndef SPEC_SCENARIO_WRITER_H
#define SPEC_SCENARIO_WRITER_H

#include "spec/scenario/directory.h"
#include "spec/scenario/vocabulary.h"
#include "spec/scenario/yaml_out.h"

struct writer {
    const struct scenario *scenario;
    struct output *output;
    struct yaml_out yaml;
    struct directory keys;      /* of methods, and the names of modules */
    struct intern_table frames; /* of the methods written so far */
    struct arena scratch;
    struct error *error;
};

/* write_values.c. Those that take `usual` write nothing if the value equals it. */

void put_word(struct writer *writer, const char *key, const struct vocabulary *words,
              uint32_t value, uint32_t usual);
void put_word_set(struct writer *writer, const char *key, const struct vocabulary *words,
                  uint32_t set, uint32_t usual);
void put_flag(struct writer *writer, const char *key, bool value, bool usual);
void put_number(struct writer *writer, const char *key, uint64_t value, uint64_t usual);
void put_hex(struct writer *writer, const char *key, uint64_t value, uint64_t usual);
void put_duration(struct writer *writer, const char *key, uint64_t value, uint64_t usual);
void put_text(struct writer *writer, const char *key, const char *text); /* nothing for NULL */
void put_count(struct writer *writer, const char *key, uint64_t value);
void put_drawn_duration(struct writer *writer, const char *key, struct amount amount);
void put_drawn_number(struct writer *writer, const char *key, struct amount amount);
void put_method(struct writer *writer, const char *key, uint32_t method);

/* The method's key, with its module where that is needed to tell it apart. */
const char *method_reference(struct writer *writer, uint32_t index);

static inline bool is_exactly(struct amount amount, uint64_t value) {
    return amount.distribution == DRAW_FIXED && amount.low == value;
}

/* write_program.c */
void put_modules(struct writer *writer);

#endif
