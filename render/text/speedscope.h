/* A side as speedscope's JSON. */
#pragma once

#include <stdio.h>

#include "render/text/gather.h"

/* Writes the plan's only side. */
int speedscope_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                     const struct export_options *options, struct error *err);
