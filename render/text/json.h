/* A result as JSON, in the shape that docs/json.md gives. */
#pragma once

#include <stdio.h>

#include "diff/result.h"
#include "render/text/json_pack.h"

enum { JSON_SCHEMA = 1 };

/* Each returns a new reference. */
json_t *json_of_result(const struct result *result);
json_t *json_of_side(const struct catalog *catalog, const struct side_summary *side);
json_t *json_of_findings(const struct catalog *catalog, const finding_list *findings);
json_t *json_of_limits(const struct result *result);

/* Write the value, indented, and release it. */
void json_write(FILE *out, json_t *value);
