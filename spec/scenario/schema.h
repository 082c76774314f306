/* scenario.schema.json, as the program carries it. */
#ifndef SPEC_SCENARIO_SCHEMA_H
#define SPEC_SCENARIO_SCHEMA_H

const char *scenario_schema(void);

#endif
