/* The themes differ only in colours, so the bars are written once, with a style that gives the dark ones. */
#include "render/page/page_bars.h"

#include "render/picture/picture.h"
#include "render/picture/svg.h"

struct color_pair {
    uint32_t light, dark;
    uint32_t written; /* which tells this pair from all others */
};

typedef ARRAY(struct color_pair) pair_list;

/* Where one light colour has two dark ones, the second is written a little off, which no eye can see. */
static uint32_t pair_up(pair_list *pairs, uint32_t light, uint32_t dark)
{
    uint32_t namesakes = 0;
    ARRAY_EACH (pair, *pairs) {
        if (pair->light == light && pair->dark == dark)
            return pair->written;
        namesakes += pair->light == light;
    }
    ARRAY_PUSH(*pairs, (struct color_pair){light, dark, light ^ namesakes});
    return light ^ namesakes;
}

void page_bars_write(FILE *out, struct scene scene, struct fonts *fonts)
{
    /* The style sheet picks one. Without it, the first shows. */
    static const struct {
        const char *attributes;
        double width;
    } layouts[] = {{"class=\"bars wide\"", 660}, {"class=\"bars narrow\" hidden", 366}};
    struct picture_options options = *scene.options;
    scene.options = &options;
    pair_list pairs = {0};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        options.width = layouts[i].width;
        options.theme = &themes[THEME_LIGHT];
        struct picture light = picture_lay_out_part(&scene, fonts, PART_BARS);
        options.theme = &themes[THEME_DARK];
        struct picture dark = picture_lay_out_part(&scene, fonts, PART_BARS);
        if (light.shapes.count) {
            light.background = pair_up(&pairs, light.background, dark.background);
            for (size_t at = 0; at < light.shapes.count && at < dark.shapes.count; at++)
                light.shapes.items[at].color =
                    pair_up(&pairs, light.shapes.items[at].color, dark.shapes.items[at].color);
            fprintf(out, "<div %s>", layouts[i].attributes);
            svg_write(out, &light, fonts, scene.tree->catalog->cores);
            fputs("</div>\n", out);
        }
        picture_free(&light);
        picture_free(&dark);
    }
    fputs("<style>", out);
    ARRAY_EACH (pair, pairs)
        fprintf(out, ".bars [fill=\"#%06x\"] { fill: light-dark(#%06x, #%06x); }\n", pair->written,
                pair->light, pair->dark);
    fputs("</style>\n", out);
    free(pairs.items);
}
