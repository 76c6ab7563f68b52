/* A stream that compresses what is written to it. */
#pragma once

#include <stdio.h>

enum zstd_level { ZSTD_QUICK = 1, ZSTD_USUAL = 3 };

/* Closing it ends the zstd frame and leaves `out` open. Write errors stay in `out`. */
FILE *zstd_stream_open(FILE *out, enum zstd_level level);
