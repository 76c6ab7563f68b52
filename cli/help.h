#pragma once

#include <stdio.h>

#include "cli/commands.h"

/* Describe the commands of a list that ends with NULL. */
void help_write(FILE *out, const struct command *const *chosen);
