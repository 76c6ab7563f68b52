#include "render/picture/svg.h"

#include <math.h>
#include <string.h>

#include "render/markup.h"

struct drawing {
    FILE *out;
    const struct shape *shapes;
};

struct batch {
    struct range shapes;
    struct text markup;
};

static void add_number(struct text *markup, const char *attribute, double value)
{
    char buffer[DECIMAL_SIZE];
    TEXT_PUT_ALL(markup, attribute, text_decimal(buffer, llround(value * 100), 2), "\"");
}

static void add_color(struct text *markup, const char *attribute, uint32_t color)
{
    char digits[] = "#rrggbb\"";
    for (int place = 6; place; place--, color >>= 4)
        digits[place] = "0123456789abcdef"[color & 15];
    TEXT_PUT_ALL(markup, attribute, digits);
}

static void add_rect(struct text *markup, const struct shape *shape)
{
    add_number(markup, "<rect x=\"", shape->rect.x);
    add_number(markup, " y=\"", shape->rect.y);
    add_number(markup, " width=\"", shape->rect.width);
    add_number(markup, " height=\"", shape->rect.height);
    if (shape->radius)
        add_number(markup, " rx=\"", shape->radius);
    if (shape->kind == SHAPE_DASHED_OUTLINE)
        add_number(markup, " stroke-dasharray=\"", DASH_LENGTH);
    add_color(markup, shape->kind == SHAPE_FILL ? " fill=\"" : " fill=\"none\" stroke=\"", shape->color);
    if (shape->kind != SHAPE_FILL)
        add_number(markup, " stroke-width=\"", OUTLINE_WIDTH);
    text_put(markup, "/>");
}

static void add_join(struct text *markup, const struct shape *shape)
{
    struct rect rect = shape->rect;
    text_printf(markup, "<path d=\"M%.2f %.2fh%.2fL%.2f %.2fH%.2fz\"", rect.x, rect.y, rect.width,
                shape->foot_x + shape->foot_width, rect.y + rect.height, shape->foot_x);
    add_color(markup, " fill=\"", shape->color);
    text_put(markup, "/>");
}

/* textLength keeps a label inside its box where the viewer has only a wider font. */
static void add_label(struct text *markup, const struct shape *shape)
{
    add_number(markup, "<text x=\"", shape->rect.x);
    add_number(markup, " y=\"", shape->rect.y);
    add_number(markup, " font-size=\"", shape->rect.height);
    add_number(markup, " textLength=\"", shape->rect.width);
    add_color(markup, " lengthAdjust=\"spacingAndGlyphs\" fill=\"", shape->color);
    TEXT_PUT_ALL(markup, shape->bold ? " font-weight=\"bold\"" : "", " xml:space=\"preserve\">");
    markup_add(markup, shape->text);
    text_put(markup, "</text>");
}

static void mark_up_batch(void *context, void *item)
{
    const struct shape *shapes = ((struct drawing *)context)->shapes;
    struct batch *batch = item;
    struct text *markup = &batch->markup;
    markup->length = 0;
    for (const struct shape *shape = shapes + batch->shapes.first; shape < shapes + batch->shapes.end;
         shape++) {
        if (shape->kind == SHAPE_BOX_START) {
            text_put(markup, "<g><title>");
            markup_add(markup, shape->text);
            text_put(markup, "</title>");
        } else if (shape->kind == SHAPE_BOX_END) {
            text_put(markup, "</g>\n");
        } else if (shape->kind == SHAPE_TEXT) {
            add_label(markup, shape);
        } else if (shape->kind == SHAPE_JOIN) {
            add_join(markup, shape);
        } else {
            add_rect(markup, shape);
        }
    }
}

static bool write_batch(void *context, void *item)
{
    const struct text *markup = &((struct batch *)item)->markup;
    return fwrite(markup->data, markup->length, 1, ((struct drawing *)context)->out);
}

static void release_batch(void *item)
{
    free(((struct batch *)item)->markup.data);
}

static void write_font_families(FILE *out, const struct fonts *fonts)
{
    fputs(" font-family=\"", out);
    for (size_t face = 1; face < fonts_count(fonts); face++) {
        const char *family = fonts_file(fonts, face).family;
        if (family[strspn(family, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 -")] ==
            '\0')
            fprintf(out, "'%s', ", family);
        if (face == 1)
            fputs("Arial, Helvetica, ", out);
    }
    fputs("sans-serif\"", out);
}

void svg_write(FILE *out, const struct picture *picture, const struct fonts *fonts, struct cores *cores)
{
    enum { BATCH_SHAPES = 2048 };
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f "
            "%.0f\" role=\"img\"",
            picture->width, picture->height, picture->width, picture->height);
    write_font_families(out, fonts);
    fputs(" text-rendering=\"geometricPrecision\">\n<title>", out);
    markup_escape(out, picture->title);
    fprintf(out, "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", picture->background);
    pipeline_run(&(struct pipeline){&(struct drawing){out, picture->shapes.items}, sizeof(struct batch), NULL,
                                    mark_up_batch, write_batch, release_batch, picture->shapes.count,
                                    BATCH_SHAPES},
                 cores);
    fputs("\n</svg>\n", out);
}
