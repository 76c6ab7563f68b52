/* Every colour of pictures and page. Growth is red, shrinkage blue: safe for common colour blindness. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "jvm/terms.h"

enum { CATEGORY_COLORS = 8 };

struct change_colors {
    uint32_t strong, tint, ink;
};

struct theme {
    const char *name;
    uint32_t background, ink, muted, rule;
    uint32_t neutral, thread;
    struct change_colors grew, shrank;
    uint32_t highlight, waiting, runnable;
    uint32_t roles[ROLE_COUNT], types[FRAME_TYPE_COUNT], activities[ACTIVITY_COUNT];
    uint32_t categories[CATEGORY_COLORS]; /* for packages */
    uint32_t flames[CATEGORY_COLORS];     /* for profiles that have no frame types */
};

enum { THEME_LIGHT, THEME_DARK, THEME_COUNT };

extern const struct theme themes[THEME_COUNT];

/* Black or white, whichever reads better on the fill. */
uint32_t ink_on(uint32_t fill);

/* `share` of the way from one colour to the other. */
uint32_t blend(uint32_t from, uint32_t to, double share);
