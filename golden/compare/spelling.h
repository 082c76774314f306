/* Rewrites that remove from a name what one of two dialects cannot tell. Each appends to `out`. */
#ifndef GOLDEN_COMPARE_SPELLING_H
#define GOLDEN_COMPARE_SPELLING_H

#include "spec/base/buffer.h"

/* In lower case, and without the extension of a library's file. */
void spell_module(struct buffer *out, const char *module);

/* Without `1, [arguments] and <arguments>, and with a dot before a nested type. The brackets of a
 * name that the compiler made, such as <Main>d__0, stay. */
void spell_without_type_arguments(struct buffer *out, const char *method);

/* One spelling for the parameter types of the runtime's events and of its perf maps. */
void spell_parameters(struct buffer *out, const char *parameters);

/* "Type.Name" for "Type+<Name>d__3.MoveNext". False, with nothing appended, for any other method.
 */
bool spell_state_machine_owner(struct buffer *out, const char *method);

#endif
