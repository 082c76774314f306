#include "golden/read.h"

#include "golden/read_json.h"

struct profile *profile_read(struct input *input, struct error *error) {
    return profile_read_json(input, error);
}
