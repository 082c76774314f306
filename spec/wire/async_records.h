/* The record stream of the .NET 11 async profiler. "V2" is runtime async and "V1" is compiler
 * state machines; they are not versions of the format. */
#ifndef SPEC_WIRE_ASYNC_RECORDS_H
#define SPEC_WIRE_ASYNC_RECORDS_H

#include "spec/base/basics.h"

enum async_record {
    RECORD_V2_CREATE = 1,
    RECORD_V2_RESUME,
    RECORD_V2_SUSPEND,
    RECORD_V2_COMPLETE,
    RECORD_V2_UNWIND,
    RECORD_V2_CREATE_CALLSTACK,
    RECORD_V2_RESUME_CALLSTACK,
    RECORD_V2_SUSPEND_CALLSTACK,
    RECORD_V2_RESUME_METHOD,
    RECORD_V2_COMPLETE_METHOD,
    RECORD_V1_CREATE,
    RECORD_V1_RESUME,
    RECORD_V1_SUSPEND,
    RECORD_V1_COMPLETE,
    RECORD_V1_UNWIND,
    RECORD_V1_RESUME_CALLSTACK,
    RECORD_V1_RESUME_METHOD,
    RECORD_V1_COMPLETE_METHOD,
    RECORD_V1_APPEND_CALLSTACK,
    RECORD_RESET_THREAD,
    RECORD_RESET_WRAPPER,
    RECORD_METADATA,
    RECORD_SYNC_CLOCK,
    RECORD_COUNT
};

struct async_record_type {
    const char *name;
    uint32_t keyword;     /* 0 if it is written whenever any keyword is on */
    uint8_t length_bytes; /* of its payload's length, until a manifest says otherwise */
    uint8_t reserve;      /* the payload room that the emitter wants before it writes one */
};

extern const struct async_record_type async_record_types[RECORD_COUNT];

enum {
    ASYNC_BUFFER_VERSION = 1,
    ASYNC_HEADER_SIZE = 37,
    ASYNC_USUAL_BUFFER = 16128,
    ASYNC_SMALLEST_BUFFER = 1024,
    ASYNC_LARGEST_BUFFER = 65280,
    ASYNC_WRAPPER_COUNT = 32,
    ASYNC_FRAME_CAP = 255,
    ASYNC_STITCHING_KEYWORDS = 0xF04C, /* the least that a consumer needs */
    ASYNC_ALL_KEYWORDS = 0x3FFFF,
};

#endif
