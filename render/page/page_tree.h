/*
 * The whole tree as streams of bytes, which viewer/profile.js reads. Nodes are numbered depth first, and like
 * values are kept together, so that they deflate well and fast. A number is a LEB128 varint.
 *
 * A face is what many nodes share: a name, a kind, an activity and a telling score. Faces and names are
 * numbered from 1 as they first appear, and a reference of 0 means the next new one.
 *
 *   names   a line a name, with tabs between: package group, rest of the package, class, method, signature
 *   traits  a byte a name: NAME_* flags, and above them its colour among a theme's flames
 *   faces   numbers: name, kind, activity, telling score
 *   nodes   a number a node: its face
 *   shapes  a byte a node: its frame type, and SHAPE_* flags
 *   mixes   for each node of several types: a count, then (key, weight) with the frame type in the key
 *   stacks  for each node at which stacks end: the same, with the tier in the key
 *
 * A key is a number: ((measure * MAX_SIDES + side) * STATE_COUNT + state) * FRAME_TYPE_COUNT + type or tier.
 * The manifest gives the counts. A weight is summed over the runs. It is the number of quanta plus two; or 0
 * and then a little-endian double; or 1 and then a float.
 */
#pragma once

#include "tree/tree.h"

enum stream {
    STREAM_NAMES,
    STREAM_NODES,
    STREAM_SHAPES,
    STREAM_STACKS,
    STREAM_MIXES,
    STREAM_FACES,
    STREAM_TRAITS,
    STREAM_COUNT
};

extern const char *const stream_keys[STREAM_COUNT];

typedef ARRAY(uint8_t) byte_list;

static inline void page_put_number(byte_list *stream, uint32_t number)
{
    ARRAY_RESERVE(*stream, stream->count + 5);
    uint8_t *at = stream->items + stream->count;
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    stream->count = (size_t)(at - stream->items);
}

struct page_tree {
    byte_list streams[STREAM_COUNT];
    uint32_t *numbers; /* depth first, by node of the tree */
};

/* The caller frees the streams and the numbers. */
struct page_tree page_tree_encode(const struct tree *tree, const pattern_list *highlight,
                                  const pattern_list *focus, struct cores *cores);

/* The weight that a column's weights are counted in. The column must have a run. */
static inline double page_tree_quantum(const struct tree *tree, int side, measure_id measure)
{
    return tree->columns[side][measure].runs.items[0].quantum;
}
