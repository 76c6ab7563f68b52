/* Runs as collapsed stacks, renamed and filtered but with every frame's type, so they read back whole. */
#pragma once

#include <stdio.h>

#include "render/text/gather.h"

/* Writes the plan's only side, with its lines sorted. Fails unless that is one run, or `merge` is set. */
int collapsed_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                    const struct export_options *options, struct error *err);
