/* A whole file as JSON. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "parse/source.h"

/* A reader's signature: the file starts as a JSON object, and `member`, a PCRE2 expression, follows. */
#define JSON_SIGNATURE(member) "\\A\\s*\\{(?s:.*?)" member

/* Call once, before any thread starts. Jansson would otherwise report a lack of memory as malformed input. */
void json_require_memory(void);

/* NULL, with err filled, if it is malformed or too large. `path` is for errors. */
json_t *json_file_read(struct source *source, const char *path, struct error *err);

/* Its steps. The caller frees the text, even on failure. */
int json_file_text(struct source *source, const char *path, struct text *text, struct error *err);
json_t *json_decode(const struct text *text, int *faulty_line);
int json_refuse(const char *path, int line, struct error *err);

/* The value at a path of keys such as "state.running.startedAt", or NULL. */
json_t *json_at(json_t *value, const char *keys);

/* The string there, or "". */
const char *json_text_at(json_t *value, const char *keys);
