/* Which nodes of a tree the findings cover, so that pictures and the page can colour them without judging. */
#pragma once

#include "diff/result.h"

/* Positive for growth, negative for shrinkage. */
enum { MARK_NOISE, MARK_HOLDS_CHANGE, MARK_BEYOND_NOISE };

struct marks {
    int8_t *of_node;
    uint32_t *anchors; /* for each of result->findings, the node that shows it best; 0 if none does */
};

/* `tree` is the result's or another view of it. For `render`, every mark is MARK_NOISE. */
struct marks marks_make(const struct result *result, const struct tree *tree, measure_id measure);
void marks_free(struct marks *marks);

/* The anchor, or for a finding with several callers the first node below it that holds most of its change. */
uint32_t marks_zoom_target(const struct result *result, const struct finding *finding, uint32_t anchor);
