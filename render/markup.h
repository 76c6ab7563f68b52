/* Users' text stays text in XML and HTML. */
#pragma once

#include <stdio.h>

#include "base/text.h"

/* For element content and quoted attributes. The text must be printable UTF-8, as all of a result's is. */
void markup_add(struct text *markup, const char *text);
void markup_escape(FILE *out, const char *text);
