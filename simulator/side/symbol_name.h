/* Splits the name of a symbol into the parts of a frame. Any text gives a frame: what fits no
 * syntax is a native frame of that name. */
#ifndef SIMULATOR_SIDE_SYMBOL_NAME_H
#define SIMULATOR_SIDE_SYMBOL_NAME_H

#include "spec/profile/profile.h"

enum symbol_syntax {
    /* Also of a jitdump, and of JIT code in the Universal providers:
     *   instance void [App] Ns.Type::Method(int32)[QuickJitted]
     *   stub<7> Allocate<FixupPrecode>
     *   Ns.Type:Method (int)                                      from Mono */
    SYNTAX_PERF_MAP,
    /*   System.Int32 Ns.Type::Method(System.Int32, Ns.Other)
     * Its parameters are respelt as a perf map has them: (int32,Ns.Other). */
    SYNTAX_R2R_MAP,
};

#define STUB_MODULE "stub" /* of the runtime's stubs, which belong to no module */

/* Fills in every part of `frame` but `name`, ready for profile_add_frame. `module` is for a text
 * that names none. The parts are constants, `module`, or in the arena. */
bool symbol_name_parse(const char *text, enum symbol_syntax syntax, const char *module,
                       struct arena *arena, struct frame *frame, struct error *error);

#endif
