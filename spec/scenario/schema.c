#include "spec/scenario/schema.h"

static const unsigned char schema[] = {
#include "spec/scenario/scenario.schema.json.inc"
    0};

const char *scenario_schema(void) {
    return (const char *)schema;
}
