/* What a still picture shows, and how. */
#pragma once

#include "diff/marks.h"
#include "render/picture/typeset.h"

enum view { VIEW_DIFF, VIEW_SIDE_BY_SIDE, VIEW_TIMELINE };
enum coloring { COLOR_DEFAULT = -1, COLOR_TYPE, COLOR_PACKAGE, COLOR_ACTIVITY };

struct picture_options {
    const char *title, *subtitle; /* NULL for the result's own */
    double width;
    double least_width; /* of a box, in pixels; negative for the default */
    const struct theme *theme;
    enum view view;
    enum coloring coloring;
    bool full, inverted, raw, reversed, focused;
    bool without_tooltips; /* on the flame graph's boxes, which only SVG can show */
    const pattern_list *highlight;
};

/* What a picture gives up, in this order, to leave the flame graph its half. The page has it all. */
enum trim {
    TRIM_NOTHING,
    TRIM_STRIP,
    TRIM_FACTS,
    TRIM_TIERS,
    TRIM_THIRD_NOTE,
    TRIM_SECOND_NOTE,
    TRIM_OTHER_BARS
};

struct scene {
    const struct result *result;
    const struct tree *tree; /* the result's, or a reversed or focused view of it */
    const struct picture_options *options;
    struct marks marks;
    bool *leads_to_finding; /* by node */
    double scales[MAX_SIDES];
    enum trim trim;
};

/* How many findings a picture lists and marks; more would take the flame graph's room. */
enum { PICTURED_FINDINGS = 4 };

static inline size_t pictured_findings(const struct result *result)
{
    return result->findings.count < PICTURED_FINDINGS ? result->findings.count : PICTURED_FINDINGS;
}

void scene_init(struct scene *scene, const struct result *result, const struct tree *tree,
                const struct picture_options *options);
void scene_free(struct scene *scene);

/* A node's weight on one side, and the larger of its sides. */
double scene_weight(const struct scene *scene, uint32_t node, int side);
double scene_size(const struct scene *scene, uint32_t node);

/* The number, from 1, of the pictured finding that this node shows; or 0. */
int scene_finding_at(const struct scene *scene, uint32_t node);

bool scene_highlights(const struct scene *scene, uint32_t node);
