/* The value of --fail-over. */
#pragma once

#include "diff/judge/limits.h"

/* Append [WHAT=]LIMIT. */
int limit_parse(limit_list *limits, const char *text, struct error *err);
void limit_list_free(limit_list *limits);
