/*
 * A block of whole lines, split at semicolons with each path hashed. This is most of the work of reading, and
 * needs nothing from other blocks, so blocks are split on all cores.
 */
#pragma once

#include "base/text.h"
#include "parse/collapsed_line.h"
#include "parse/source.h"

/* The text between two semicolons, never empty. Nearly always it is a frame. */
struct piece {
    uint64_t hash, path;
    uint32_t start, length;
};

struct block_line {
    struct line line;
    bool ends_in_number; /* before its count */
    uint32_t first_piece, pieces;
};

struct block {
    ARRAY(char) bytes;
    bool unterminated; /* the file ends with this block, without a line end */
    ARRAY(struct block_line) lines;
    ARRAY(struct piece) pieces;
};

enum block_status { BLOCK_FAILED = -1, BLOCK_END, BLOCK_READ, BLOCK_LINE_TOO_LONG };

/* `carry` holds the start of a line between calls. */
enum block_status block_read(struct block *block, struct source *source, struct text *carry,
                             struct error *err);

void block_split(struct block *block, int counts);
void block_free(struct block *block);
