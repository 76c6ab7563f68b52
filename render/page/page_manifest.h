/* All that the viewer is told besides the tree: terms, colours, marks and the opening state. */
#pragma once

#include <jansson.h>

#include "render/page/page_input.h"

/* A new string of JSON, in the shape of viewer/manifest.d.ts. `numbers` are those of struct page_tree. Takes
 * `timeline` over. */
char *page_manifest(const struct page *page, const uint32_t *numbers, json_t *timeline);
