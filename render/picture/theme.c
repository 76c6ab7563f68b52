#include "render/picture/theme.h"

#include <math.h>

/* Boxes that say what a frame is are pastel under dark text in both themes. */
#define BOX_COLORS \
    .highlight = 0xf58ae0, .waiting = 0x9dbdf0, \
    .types = {[FRAME_INTERPRETED] = 0xf5a97f, [FRAME_C1] = 0xf5e083,      [FRAME_C2] = 0x6cc08b, \
              [FRAME_JAVA] = 0xc3deb0,        [FRAME_INLINED] = 0x8fd9e3, [FRAME_JVM] = 0xcbc3ea, \
              [FRAME_NATIVE] = 0xd3d8de,      [FRAME_KERNEL] = 0xc7a58c}, \
    .activities = {[ACTIVITY_OTHER] = 0xd3d8de, \
                   [ACTIVITY_CLASS_LOADING] = 0xf5a97f, \
                   [ACTIVITY_VERIFICATION] = 0xf9d3b4, \
                   [ACTIVITY_CLASS_INIT] = 0xf5e083, \
                   [ACTIVITY_LAMBDA_LINKAGE] = 0xf6b3d2, \
                   [ACTIVITY_OWN_CODE] = 0x6cc08b, \
                   [ACTIVITY_FRAMEWORK] = 0x8fd9e3, \
                   [ACTIVITY_JDK] = 0xc3deb0, \
                   [ACTIVITY_JIT] = 0xcbc3ea, \
                   [ACTIVITY_GC] = 0xe3b341, \
                   [ACTIVITY_DEOPTIMIZATION] = 0xc7a58c, \
                   [ACTIVITY_VM] = 0xaab4c0, \
                   [ACTIVITY_LAUNCH] = 0xbfb8a8, \
                   [ACTIVITY_WAITING] = 0x9dbdf0, \
                   [ACTIVITY_IDLE] = 0xe4ebf7}, \
    .categories = {0x9dbdf0, 0xf5a97f, 0x6cc08b, 0xf5e083, 0xcbc3ea, 0x8fd9e3, 0xf6b3d2, 0xc7a58c}, \
    .flames = {0xf5a97f, 0xf7b98a, 0xf9c88f, 0xf3b274, 0xf8d48a, 0xf6c079, 0xf4a58d, 0xf9d9a0}

const struct theme themes[THEME_COUNT] = {
    [THEME_LIGHT] =
        {
            .name = "light",
            .background = 0xffffff,
            .ink = 0x1f2328,
            .muted = 0x59636e,
            .rule = 0xd1d9e0,
            .neutral = 0xe6eaef,
            .thread = 0xc4ccd6,
            .runnable = 0xfce4f0,
            .grew = {0xf2786b, 0xfbdcd7, 0xc2301f},
            .shrank = {0x67a9ea, 0xd6e8fa, 0x1560b8},
            .roles = {0x3f5f85, 0x2b7f78, 0xd9b3d1, 0x96588a, 0xe3b341, 0xaab4c0},
            BOX_COLORS,
        },
    [THEME_DARK] =
        {
            .name = "dark",
            .background = 0x0d1117,
            .ink = 0xf0f6fc,
            .muted = 0x9ba4af,
            .rule = 0x3d444d,
            .neutral = 0x2a313b,
            .thread = 0x444d59,
            .runnable = 0xc99bb0,
            .grew = {0xc4392c, 0x54292a, 0xff8f82},
            .shrank = {0x2569bd, 0x1d3757, 0x79b8ff},
            .roles = {0x4a6d99, 0x2b7f78, 0xd9b3d1, 0x96588a, 0xe3b341, 0xaab4c0},
            BOX_COLORS,
        },
};

static double channel(uint32_t color, int shift)
{
    return (color >> shift) & 0xff;
}

uint32_t ink_on(uint32_t fill)
{
    const double mid_brightness = 135; /* of 255: dark ink reads better on what is brighter */
    /* Luma, as in ITU-R BT.601. */
    double brightness = 0.299 * channel(fill, 16) + 0.587 * channel(fill, 8) + 0.114 * channel(fill, 0);
    return brightness > mid_brightness ? themes[THEME_LIGHT].ink : themes[THEME_DARK].ink;
}

uint32_t blend(uint32_t from, uint32_t to, double share)
{
    uint32_t color = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        color |= (uint32_t)lround(channel(from, shift) * (1 - share) + channel(to, shift) * share) << shift;
    return color;
}
