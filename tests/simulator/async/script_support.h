/* Plays a script of async bytes and samples into the chains, and describes the async view.
 *
 * Commands end in ';' and begin with their time in nanoseconds. Stacks are leaf first: see
 * `words` in script_support.c. W3 is wrapper 3, W3! a user's method of that name, R*5 is R five
 * times, and inline-R is "inline R".
 *
 *   v2, v1, append [#ID] [+BASE] FRAMES    a callstack record (id 5 and base 0 unless given)
 *   rN HEX, raw HEX, meta HEX              record N; any bytes as a record; a manifest's entries
 *   flush, drop, end                       write the buffer; lose it; write it with this End
 *   thread ID CONTEXT, carrier HEX         whose buffers and samples follow; a whole payload
 *   sample STACK, cut STACK                a sample; one that lost its root
 *   loss AFTER THREAD, freed               see chains.h; after `freed`, Root's address is Other's
 *   attached                               the session began after the runtime did
 *   eN FIELDS [/ STACK]                    TPL event N
 *
 * The result has a line for each row, then "!CODE" for each diagnostic. */
#ifndef TESTS_SIMULATOR_ASYNC_SCRIPT_SUPPORT_H
#define TESTS_SIMULATOR_ASYNC_SCRIPT_SUPPORT_H

#include "simulator/async/chains.h"
#include "spec/base/bounds.h"
#include "spec/profile/profile.h"
#include "tests/support/test.h"

/* NULL on failure. The caller destroys the profile. */
struct profile *script_profile(const char *script, const struct bounds *bounds,
                               struct error *error);
struct profile *script_profile_after(void (*prepare)(struct chains *chains), const char *script,
                                     const struct bounds *bounds, struct error *error);
const char *script_result(const char *script);

/* The same for the awaits view and its notes, with times and counts. */
const char *script_awaits(const char *script);

#define ARMED "1 meta; 1 flush; 2 r20;"
#define assert_script(script, expected) ck_assert_str_eq(script_result(script), expected)

#define EXAMPLE_METADATA                                                                           \
    "85000000 01 85000000 01000000 9210000000000000 01000000 00f2052a01000000 64f2052a01000000"    \
    "16 64 5c00 8094ebdc03 96e597d012 8080849499d69eee01 807e 20 17"                               \
    "010101 020101 030100 040100 050101 060102 070102 080102 090100 0a0100 0b0101 0c0101"          \
    "0d0100 0e0100 0f0101 100102 110100 120100 130102 140100 150100 160102 170101"
#define EXAMPLE_V2                                                                                 \
    "46000000 01 46000000 01000000 9210000000000000 04000000 e8f5052a01000000 d4bd332a01000000"    \
    "14 c801 07 64 1000 000004 05 00 8081818082c03f df04 e043 05 80897a 01 02 04 c0843d"
#define EXAMPLE_V1                                                                                 \
    "5b000000 01 5b000000 02000000 9310000000000000 07000000 1019062a01000000 2ee1332a01000000"    \
    "14 00 10 32 1000 000002 ac02 80a0818081e01f 00 ff07 04 12 c0843d 12 c0843d"                   \
    "13 c801 0d00 000001 ac02 80c0818081e01f 02 12 c0843d 0e 64"

#endif
