/*
 * A block of whole lines. A call path is known by a hash of the line's text up to its end, made from the
 * hashes of fixed strides: those are cheap, and only the last few frames of a line need finding at all. This
 * is most of the work of reading, and needs nothing from other blocks, so blocks are split on all cores. The
 * hashes have a random key, so that no input can be made whose paths collide.
 */
#pragma once

#include "parse/lines.h"
#include "parse/stacks/collapsed_line.h"

/* The text between two semicolons, never empty. Nearly always it is a frame. */
struct piece {
    uint64_t hash, path; /* the first is its frame_hash */
    uint32_t start, length;
};

typedef ARRAY(struct piece) piece_list;

struct block_line {
    struct line line;
    bool has_second_count; /* its last frame ends in a number, and no caller does */
    uint32_t first_stride;
    uint32_t first_piece, pieces; /* its last few, leaf first */
};

struct path_key {
    uint8_t bytes[XXH3_SECRET_SIZE_MIN];
};

struct block {
    const struct path_key *key;
    struct line_block text;
    ARRAY(struct block_line) lines;
    ARRAY(uint64_t) strides; /* the hash of a line up to each */
    piece_list pieces;
};

void block_split(struct block *block, int counts, const struct path_key *key);

/* Append the next few pieces of a line, leaf first, that end at or before `end`. Returns their number. */
uint32_t block_cut_pieces(const struct block *block, const struct block_line *entry, const char *end,
                          piece_list *pieces);

void block_free(struct block *block);
