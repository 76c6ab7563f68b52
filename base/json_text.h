/* Any bytes as a JSON string. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* A new reference: printable, so valid UTF-8; JSON's null for NULL. */
static inline json_t *json_of_text(const char *text)
{
    char *printable = text ? text_printable(text) : NULL;
    json_t *value = printable ? json_string(printable) : json_null();
    free(printable);
    return value;
}
