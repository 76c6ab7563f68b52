/* From a file's bytes to its next chunk. */
#pragma once

#include "parse/jfr/chunk.h"
#include "parse/source.h"

enum chunk_status { CHUNK_FAILED = -1, CHUNK_END, CHUNK_READ, CHUNK_UNFINISHED };

/* Fill an empty chunk with the next. An unfinished one has only its `bytes`. `path` is for errors. */
enum chunk_status jfr_chunk_read(struct jfr_chunk *chunk, struct source *source, const char *path,
                                 struct error *err);

/* The start of a chunk's header, up to its flags: its size, its offsets and its times. */
enum { JFR_PLACING_BYTES = 64 };
