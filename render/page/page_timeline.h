/*
 * The timeline as two streams of bytes and a part of the manifest, which viewer/courses.js reads. The streams
 * hold columns of numbers, written as in page_tree.h. Times are in the manifest's `grain` of milliseconds.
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

/* The courses are zeroed if no run has times. The streams are then empty, and the manifest's part is null. */
byte_list page_timeline_steps(const struct steps *steps, const uint32_t *numbers);
byte_list page_timeline_moments(const struct courses *courses);
json_t *page_timeline_describe(const struct courses *courses, const struct result *result,
                               const uint32_t *numbers);
