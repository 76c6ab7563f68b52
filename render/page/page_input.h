/* What a page is made from. */
#pragma once

#include "render/page/html.h"
#include "render/picture/scene.h"

struct page {
    const struct result *result;
    const struct tree *view;               /* for the still graph: the result's tree, or a view of it */
    const struct picture_options *options; /* these, the focus and the theme are the opening state */
    const pattern_list *focus;
    int theme; /* see struct html_head */
    struct fonts *fonts;
};
