/* The ways in which profilers spell a method, as a table. */
#ifndef GOLDEN_COMPARE_DIALECTS_H
#define GOLDEN_COMPARE_DIALECTS_H

#include "spec/profile/profile.h"

/* What a dialect's names tell. */
enum name_part {
    PART_MODULE = 1,
    PART_PARAMETERS = 2,
    PART_TYPE_ARGUMENTS = 4, /* and how types nest, as the runtime spells both */
    PART_EVENT_SPELLING = 8, /* parameter types are spelt as in the runtime's events */
    PART_NATIVE_MODULE = 16, /* a symbol that is not a managed method has a module too */
    EVERY_PART = 31
};

/* A name taken apart. Start with each buffer's error set. */
struct name_parts {
    struct buffer module, method /* with its namespace and type */, parameters;
};

struct dialect {
    const char *name;
    uint32_t parts;
    /* False if the frame is not a managed method as this dialect spells one. */
    bool (*split)(const struct frame *frame, struct name_parts *parts);
};

enum { DIALECT_COUNT = 8 };

/* The first is TraceEvent's, which is also ours. Where a name fits two, the earlier is likelier. */
extern const struct dialect dialects[DIALECT_COUNT];

/* Fills `parts` for any name. False if it was taken as a native symbol. */
bool dialect_split(const struct dialect *dialect, const struct frame *frame,
                   struct name_parts *parts);

void name_parts_release(struct name_parts *parts);

/* What a name without parts stands for, in any dialect. */
enum frame_role {
    ROLE_CODE,
    ROLE_UNKNOWN,
    ROLE_PSEUDO,   /* a process, a thread, an activity or another marker */
    ROLE_MANAGED,  /* a marker that gives the sample's state */
    ROLE_EXTERNAL, /* the same */
};

enum frame_role frame_role(const struct frame *frame);

#endif
