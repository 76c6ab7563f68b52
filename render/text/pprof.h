/* A side as pprof's gzipped protobuf. */
#pragma once

#include <stdio.h>

#include "render/text/gather.h"

/* Writes the plan's only side. */
int pprof_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                const struct export_options *options, struct error *err);
