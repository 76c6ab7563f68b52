/*
 * The bytes of one input. Magic numbers select layers over the file: zstd, gzip and byte-order marks. Nothing
 * else is guessed, and nothing seeks, so a pipe reads like a file.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"
#include "base/text.h"

struct cores;
struct source;

typedef _Atomic uint64_t byte_counter;

/* "-" is standard input. `name` is used in errors and must outlive the source. `progress`, unless NULL,
 * counts the bytes taken from the file. Returns NULL on failure. */
struct source *source_open(const char *path, const char *name, byte_counter *progress, struct cores *cores,
                           struct error *err);

/* Gives up to `size` bytes, as read(2) does, or -1 with err filled. */
typedef ssize_t byte_feed(void *context, char *buffer, size_t size, struct error *err);

/* The same over a feed, and over bytes in memory. Either must outlive the source. Packed bytes are a zstd
 * frame of jflame's own, which does not count toward the limits. */
struct source *source_open_feed(byte_feed *feed, void *context, const char *name, struct cores *cores,
                                struct error *err);
struct source *source_open_bytes(const char *bytes, size_t size, bool is_packed, const char *name,
                                 struct cores *cores, struct error *err);
void source_close(struct source *source);

/* The cores that may work on its bytes, as given to source_open. */
struct cores *source_cores(const struct source *source);

/* Show the next `wanted` bytes, or all that are left, without consuming them. Returns their number, or -1. */
ssize_t source_peek(struct source *source, size_t wanted, const char **bytes, struct error *err);

/* Turn bytes that were just peeked at into blank lines, so that later lines keep their numbers. */
void source_blank(struct source *source, size_t count);

/* Fill the buffer; it comes back short only at the end. Returns the number of bytes, or -1. */
ssize_t source_read(struct source *source, char *buffer, size_t size, struct error *err);

/* Add all that is left to `bytes`, stopping soon after they are more than `most`. */
int source_read_all(struct source *source, size_t most, struct text *bytes, struct error *err);
