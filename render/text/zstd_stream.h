/* A stream that compresses what is written to it. */
#pragma once

#include <stdio.h>

/* Closing it ends the zstd frame and leaves `out` open. Write errors stay in `out`. */
FILE *zstd_stream_open(FILE *out);
