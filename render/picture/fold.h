/*
 * From tree nodes to the boxes of one panel. Most of a Java flame graph's height is frames as wide as their
 * caller, so such a chain folds into one box, named after its most telling frame. Boxes too narrow to read
 * are pruned.
 */
#pragma once

#include "render/picture/scene.h"

/* In pixels. A narrower box would leave no trace on a screen. */
#define FAINTEST_WIDTH 0.1

struct box {
    uint32_t first, last, named; /* nodes of the chain */
    uint32_t frames;
    uint32_t first_child, children; /* boxes, widest first */
    uint32_t pruned;                /* children too narrow to draw */
    double pruned_weights[MAX_SIDES];
    bool is_forced; /* its chain was folded whatever the widths, to reach a finding */
    int row;
    double size; /* the larger side's weight, or more if its children need it */
};

/* Boxes are in order of rows, and the first `roots` are the bottom row. */
struct panel {
    ARRAY(struct box) boxes;
    uint32_t roots;
    double size;
};

typedef ARRAY(uint32_t) node_list;

/* `pixels` is the roots' width. Folding gets bolder until the paths to the findings fit the rows. */
struct panel fold_panel(const struct scene *scene, const node_list *roots, double pixels, int most_rows);

/* How much a frame's name tells a reader; a chain is named after its highest, and of equals the last. */
int telling_score(const struct tree *tree, uint32_t node);

/* A child continues its chain if it keeps this much of the chain's first frame: it then looks as wide. */
#define FOLD_SHARE 0.85

/* A chain of frames, and the child that might continue it. */
struct chain_link {
    double first_size, next_size;
    int first_mark, next_mark;
    bool at_finding; /* the child or the chain's last frame shows one */
};

/* The viewer has this too; tests/data/drawing-rules.json holds both to the same answers. */
bool link_folds(struct chain_link link, double kept_share, bool mixes_colors);

/* No box has less than this share of its panel's weight. */
double fold_least_share(const struct result *result, const struct picture_options *options);
