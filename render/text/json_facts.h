/* The parts of the JSON that do not come from stacks alone. Each function returns a new value. */
#pragma once

#include "diff/result.h"
#include "render/text/json_pack.h"

/* A whole number has no point. */
json_t *json_of_figure(double value);

json_t *json_of_facts(const struct facts *facts);
json_t *json_of_ready(const struct ready_change *ready);
json_t *json_of_timeline(const struct timeline *timeline);
