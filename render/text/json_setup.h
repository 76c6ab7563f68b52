/* The set-up, its changes and the classes by source, as JSON. */
#pragma once

#include "diff/result.h"
#include "render/text/json_pack.h"

json_t *json_of_setup(const struct facts *facts);
json_t *json_of_setup_changes(const struct setup_changes *changes);

/* The sources must be known. */
json_t *json_of_classes(const struct result *result);
