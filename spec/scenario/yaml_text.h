/* The text under the YAML: the characters that editors slip into it, what libyaml's complaints
 * mean to a user, and the lone surrogates that a .NET name may hold but libyaml refuses. */
#ifndef SPEC_SCENARIO_YAML_TEXT_H
#define SPEC_SCENARIO_YAML_TEXT_H

#include <yaml.h>

#include "spec/base/buffer.h"

/* Names a no-break space, a typographic quote or the like in the text, with its remedy; or NULL. */
const char *misleading_character(const char *text);

bool starts_with_typographic_quote(const char *text);

/* Records why the parser stopped in `source`, which ends in a zero byte. Returns false. */
bool fail_with_yaml_problem(const yaml_parser_t *parser, const char *source, struct error *error);

/* Turns each escape from \uD800 to \uDFFF into \0D800 and so on, which libyaml accepts and which
 * moves no column. True if there was any. */
bool disguise_surrogates(char *source);

/* Appends a scalar from such a source, with its surrogates back. */
void restore_surrogates(struct buffer *buffer, const char *scalar, size_t size, bool has_escapes);

#endif
