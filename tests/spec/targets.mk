# Debian's own Python, which sees python3-jsonschema and python3-yaml.
SCHEMA_PYTHON ?= /usr/bin/python3

.PHONY: schema-check
schema-check: $(PROGRAM) ## Show that the JSON Schema and the reader agree on right and wrong scenarios
	@$(SCHEMA_PYTHON) tests/spec/scenario/schema_check.py $(PROGRAM)
