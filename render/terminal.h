/* A result as plain text: the verdict first, then why, then the tables. */
#pragma once

#include <stdio.h>

#include "diff/result.h"

void terminal_write(FILE *out, const struct result *result, bool color);
