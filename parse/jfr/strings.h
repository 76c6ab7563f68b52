/* JFR's ways to write a string. */
#pragma once

#include "base/text.h"
#include "parse/jfr/input.h"

/* The first byte. A pooled string is a key into the constants of java.lang.String. */
enum jfr_encoding { JFR_NULL, JFR_EMPTY, JFR_POOLED, JFR_UTF8, JFR_UTF16, JFR_LATIN1 };

void jfr_skip_string(struct jfr_input *input);

/* Add the string as UTF-8, cut at 65,535 units, as the JVM cuts a name. A pooled one adds nothing. */
void jfr_read_string(struct jfr_input *input, struct text *text);
