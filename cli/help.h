#pragma once

#include <stdio.h>

/* `chosen` is a mask of the commands to describe. */
void help_write(FILE *out, unsigned chosen);
