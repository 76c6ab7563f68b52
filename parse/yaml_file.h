/* A whole file of YAML, as the JSON that it stands for. */
#pragma once

#include <jansson.h>

#include "parse/source.h"

/* An array of its documents, in which every scalar is a string; NULL, with err filled, on failure. */
json_t *yaml_file_read(struct source *source, const char *path, struct error *err);
