#include "render/page/page_tree.h"

#include <math.h>

#include "diff/summary/heaviest.h"
#include "jvm/spelling.h"
#include "jvm/telling.h"
#include "render/picture/fold.h"

enum { NAME_GENERIC = 1, NAME_HIGHLIGHTED = 2, NAME_FOCUSED = 4, NAME_AWAITED = 8, NAME_COLOR_SHIFT = 4 };
enum { SHAPE_MIXED = 8, SHAPE_HAS_CHILD = 16, SHAPE_HAS_SIBLING = 32, SHAPE_HAS_STACKS = 64 };

enum { KEYS_A_COLUMN = STATE_COUNT * FRAME_TYPE_COUNT };

_Static_assert((int)FRAME_TYPE_COUNT <= SHAPE_MIXED && (int)TIER_NONE < FRAME_TYPE_COUNT,
               "a shape holds a type, and a key a tier");

/* More quanta would not fit the viewer's 31 bits. A sum of doubles misses a whole number by about this much.
 */
static const double most_quanta = 1e9, summing_error = 1e-12;

const char *const stream_keys[STREAM_COUNT] = {"names", "nodes", "shapes", "stacks",
                                               "mixes", "faces", "traits"};

/* Faces and tallies are in lists that end with item 0. */
struct face {
    uint32_t name, next;
    uint8_t kind, activity, activity_below;
};

struct tally {
    double weight;
    uint32_t next;
    uint32_t key;
};

/* Faces and weights are written side by side, each with a copy of this. */
struct encoder {
    const struct tree *tree;
    const pattern_list *highlight, *focus;
    struct page_tree *encoded;
    byte_list streams[STREAM_COUNT];
    ARRAY(struct face) faces;
    uint32_t *first_face; /* by name */
    ARRAY(struct tally) tallies;
    uint32_t *first_tally; /* by node */
};

static uint32_t make_key(int side, measure_id measure, enum state state, unsigned type_or_tier)
{
    return (uint32_t)(measure * MAX_SIDES + side) * KEYS_A_COLUMN + state * FRAME_TYPE_COUNT + type_or_tier;
}

static void put_weight(const struct encoder *encoder, byte_list *stream, uint32_t key, double weight)
{
    page_put_number(stream, key);
    int column = (int)(key / KEYS_A_COLUMN);
    double quanta = weight / page_tree_quantum(encoder->tree, column % MAX_SIDES, column / MAX_SIDES),
           whole = rint(quanta);
    if (whole < most_quanta && fabs(quanta - whole) <= summing_error * whole) {
        page_put_number(stream, (uint32_t)whole + 2);
        return;
    }
    /* Times between samples are floats in a trace, so more digits would be noise, which does not deflate. */
    bool is_float = encoder->tree->columns[column % MAX_SIDES][column / MAX_SIDES].has_states;
    uint64_t bits;
    uint32_t float_bits;
    memcpy(&bits, &weight, sizeof bits);
    memcpy(&float_bits, &(float){(float)weight}, sizeof float_bits);
    page_put_number(stream, is_float);
    for (int shift = 0; shift < (is_float ? 32 : 64); shift += 8)
        ARRAY_PUSH(*stream, (uint8_t)((is_float ? float_bits : bits) >> shift));
}

static void put_name(struct encoder *encoder, uint32_t name)
{
    const char *text = catalog_text(encoder->tree->catalog, name);
    bool java = encoder->tree->catalog->names.items[name].java;
    struct name_parts parts = name_split(text, java);
    size_t length = strlen(text);
    size_t cuts[] = {0, java ? package_length(text) : 0, parts.type, parts.method, parts.signature, length};
    byte_list *names = &encoder->streams[STREAM_NAMES];
    ARRAY_RESERVE(*names, names->count + length + COUNT_OF(cuts));
    for (size_t i = 1; i < COUNT_OF(cuts); i++) {
        memcpy(names->items + names->count, text + cuts[i - 1], cuts[i] - cuts[i - 1]);
        names->count += cuts[i] - cuts[i - 1];
        names->items[names->count++] = i + 1 < COUNT_OF(cuts) ? '\t' : '\n';
    }
    ARRAY_PUSH(encoder->streams[STREAM_TRAITS],
               (uint8_t)((java && method_is_generic(text + parts.method) ? NAME_GENERIC : 0) |
                         (pattern_list_finds(encoder->highlight, text) ? NAME_HIGHLIGHTED : 0) |
                         (pattern_list_finds(encoder->focus, text) ? NAME_FOCUSED : 0) |
                         (encoder->tree->catalog->names.items[name].awaited ? NAME_AWAITED : 0) |
                         hash_bytes(text, length) % CATEGORY_COLORS << NAME_COLOR_SHIFT));
}

/* A telling score is too slow to ask for at every node; it depends only on what a face holds. */
static uint32_t refer_to_face(struct encoder *encoder, uint32_t node)
{
    const struct node *nodes = encoder->tree->nodes.items, *at = &nodes[node];
    uint32_t *first = &encoder->first_face[at->name];
    struct face face = {encoder->faces.items[*first].name, *first, at->kind, at->activity,
                        nodes[at->parent].activity};
    for (uint32_t i = *first; i; i = encoder->faces.items[i].next) {
        const struct face *known = &encoder->faces.items[i];
        if (known->kind == face.kind && known->activity == face.activity &&
            known->activity_below == face.activity_below)
            return i;
    }
    uint32_t numbers[] = {face.name, face.kind, face.activity, (uint32_t)telling_score(encoder->tree, node)};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        page_put_number(&encoder->streams[STREAM_FACES], numbers[i]);
    if (!face.name) {
        put_name(encoder, at->name);
        face.name = (uint32_t)encoder->streams[STREAM_TRAITS].count;
    }
    *first = (uint32_t)encoder->faces.count;
    ARRAY_PUSH(encoder->faces, face);
    return 0;
}

static void tally_stack(struct encoder *encoder, const struct leaf *leaf, uint32_t key)
{
    uint32_t *first = &encoder->first_tally[leaf->node], at = *first;
    while (at && encoder->tallies.items[at].key != key)
        at = encoder->tallies.items[at].next;
    if (at) {
        encoder->tallies.items[at].weight += leaf->weight;
        return;
    }
    ARRAY_PUSH(encoder->tallies, (struct tally){leaf->weight, *first, key});
    *first = (uint32_t)encoder->tallies.count - 1;
}

static void put_stacks(struct encoder *encoder, uint32_t first)
{
    const struct tally *tallies = encoder->tallies.items;
    uint32_t count = 0;
    for (uint32_t at = first; at; at = tallies[at].next)
        count++;
    page_put_number(&encoder->streams[STREAM_STACKS], count);
    for (uint32_t at = first; at; at = tallies[at].next)
        put_weight(encoder, &encoder->streams[STREAM_STACKS], tallies[at].key, tallies[at].weight);
}

/* Returns the node's only frame type, or SHAPE_MIXED. */
static unsigned put_types(struct encoder *encoder, uint32_t first)
{
    const struct cell *cells = encoder->tree->cells.items;
    uint32_t count = 0;
    bool mixed = false;
    for (uint32_t at = first; at; at = cells[at].next, count++)
        mixed |= cells[at].type != cells[first].type;
    if (!mixed)
        return cells[first].type;
    page_put_number(&encoder->streams[STREAM_MIXES], count);
    for (const struct cell *cell = &cells[first]; cell != cells; cell = &cells[cell->next])
        put_weight(encoder, &encoder->streams[STREAM_MIXES],
                   make_key(cell->side, cell->measure, cell->state, cell->type), cell->weight);
    return SHAPE_MIXED;
}

static void put_weights(struct encoder *encoder, uint32_t node)
{
    const struct node *at = &encoder->tree->nodes.items[node];
    uint32_t first_tally = encoder->first_tally[node];
    unsigned shape = put_types(encoder, at->first_cell) | (at->first_child ? SHAPE_HAS_CHILD : 0) |
                     (at->next_sibling ? SHAPE_HAS_SIBLING : 0) | (first_tally ? SHAPE_HAS_STACKS : 0);
    ARRAY_PUSH(encoder->streams[STREAM_SHAPES], (uint8_t)shape);
    if (first_tally)
        put_stacks(encoder, first_tally);
}

/* 0 after the last. */
static uint32_t next_depth_first(const struct node *nodes, uint32_t node)
{
    if (nodes[node].first_child)
        return nodes[node].first_child;
    while (node && !nodes[node].next_sibling)
        node = nodes[node].parent;
    return nodes[node].next_sibling;
}

static void hand_over(struct encoder *encoder)
{
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++)
        if (encoder->streams[stream].items)
            encoder->encoded->streams[stream] = encoder->streams[stream];
}

static void encode_faces(void *context)
{
    struct encoder encoder = *(struct encoder *)context;
    const struct tree *tree = encoder.tree;
    encoder.first_face = memory_zeroed(tree->catalog->names.count, sizeof *encoder.first_face);
    ARRAY_PUSH(encoder.faces, (struct face){0});
    uint32_t node = 0;
    do
        page_put_number(&encoder.streams[STREAM_NODES], refer_to_face(&encoder, node));
    while ((node = next_depth_first(tree->nodes.items, node)));
    free(encoder.faces.items);
    free(encoder.first_face);
    hand_over(&encoder);
}

static void encode_weights(void *context)
{
    struct encoder encoder = *(struct encoder *)context;
    const struct tree *tree = encoder.tree;
    /* A node's number takes the place of its first tally, once that is written. */
    encoder.first_tally = encoder.encoded->numbers = memory_zeroed(tree->nodes.count, sizeof(uint32_t));
    ARRAY_PUSH(encoder.tallies, (struct tally){0});
    for (int side = 0; side < tree->sides; side++)
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
            ARRAY_EACH (leaf, tree->columns[side][measure].leaves)
                tally_stack(&encoder, leaf, make_key(side, measure, leaf->class.state, leaf->class.tier));
    for (uint32_t node = 0, number = 0; node || !number; node = next_depth_first(tree->nodes.items, node)) {
        put_weights(&encoder, node);
        encoder.first_tally[node] = number++;
    }
    free(encoder.tallies.items);
    hand_over(&encoder);
}

struct page_tree page_tree_encode(const struct tree *tree, const pattern_list *highlight,
                                  const pattern_list *focus, struct cores *cores)
{
    struct page_tree encoded = {0};
    pipeline_both(encode_faces, encode_weights, &(struct encoder){tree, highlight, focus, &encoded}, cores);
    return encoded;
}
