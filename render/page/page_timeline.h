/*
 * The timeline as a stream of bytes and a part of the manifest, which viewer/courses.js reads. The stream
 * holds columns of numbers, written as in page_tree.h. Times are in the manifest's `grain` of milliseconds.
 *
 *   for the steps from 1 on:          how far back the parent is * FRAME_TYPE_COUNT + type
 *                                     the node, less the parent's
 *   for each side and timed measure:  the moments' starts, each less the one before, modulo `period`
 *                                     lengths
 *                                     weights
 *                                     steps, or 0 for the same again
 *                                     (strays * STATE_COUNT + state) * FRAME_TYPE_COUNT + tier
 */
#pragma once

#include <jansson.h>

#include "diff/result.h"
#include "render/page/page_tree.h"
#include "render/timeline/phases.h"

/* Zeroed, no run has times. Encoding frees it. */
struct page_timeline {
    struct courses courses;
    phase_list phases;
};

struct page_timeline page_timeline_make(const struct result *result);

/* Fills the stream, and returns the manifest's part: JSON's null if no run has times. */
json_t *page_timeline_encode(struct page_timeline timeline, const struct result *result,
                             const uint32_t *numbers, byte_list *stream);
