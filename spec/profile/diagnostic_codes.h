/* Every code that a replay's diagnostic can have. docs/ explains each on the page of its topic. */
#ifndef SPEC_PROFILE_DIAGNOSTIC_CODES_H
#define SPEC_PROFILE_DIAGNOSTIC_CODES_H

#include "spec/base/basics.h"

extern const char *const diagnostic_codes[];
extern const uint32_t diagnostic_code_count;

#endif
