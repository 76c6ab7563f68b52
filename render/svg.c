#include "render/svg.h"

#include <math.h>
#include <string.h>

#include "render/markup.h"

/* Two decimals at most. printf's %f would be most of the time that a full graph takes. */
static void write_number(FILE *out, const char *attribute, double value)
{
    char digits[32], *end = digits + sizeof digits, *at = end;
    long hundredths = lround(fabs(value) * 100);
    *--at = '"';
    for (int place = 0; hundredths || place < 3; place++, hundredths /= 10) {
        if (place == 2 && at < end - 1)
            *--at = '.';
        if (place >= 2 || hundredths % 10 || at < end - 1)
            *--at = (char)('0' + hundredths % 10);
    }
    if (value < 0)
        *--at = '-';
    fputs(attribute, out);
    fwrite(at, 1, (size_t)(end - at), out);
}

static void write_rect(FILE *out, const struct shape *shape)
{
    write_number(out, "<rect x=\"", shape->rect.x);
    write_number(out, " y=\"", shape->rect.y);
    write_number(out, " width=\"", shape->rect.width);
    write_number(out, " height=\"", shape->rect.height);
    if (shape->radius)
        write_number(out, " rx=\"", shape->radius);
    if (shape->kind == SHAPE_DASHED_OUTLINE)
        write_number(out, " stroke-dasharray=\"", DASH_LENGTH);
    if (shape->kind == SHAPE_FILL)
        fprintf(out, " fill=\"#%06x\"/>", shape->color);
    else
        fprintf(out, " fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\"/>", shape->color, OUTLINE_WIDTH);
}

/* textLength keeps a label inside its box where the viewer has only a wider font. */
static void write_text(FILE *out, const struct shape *shape)
{
    write_number(out, "<text x=\"", shape->rect.x);
    write_number(out, " y=\"", shape->rect.y);
    write_number(out, " font-size=\"", shape->rect.height);
    write_number(out, " textLength=\"", shape->rect.width);
    fprintf(out, " lengthAdjust=\"spacingAndGlyphs\" fill=\"#%06x\"%s xml:space=\"preserve\">", shape->color,
            shape->bold ? " font-weight=\"bold\"" : "");
    markup_escape(out, shape->text);
    fputs("</text>", out);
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

void svg_write(FILE *out, const struct picture *picture, const struct fonts *fonts)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f "
            "%.0f\" role=\"img\"",
            picture->width, picture->height, picture->width, picture->height);
    write_font_families(out, fonts);
    fputs(" text-rendering=\"geometricPrecision\">\n<title>", out);
    markup_escape(out, picture->title);
    fprintf(out, "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", picture->background);
    ARRAY_EACH (shape, picture->shapes) {
        if (shape->kind == SHAPE_BOX_START) {
            fputs("<g><title>", out);
            markup_escape(out, shape->text);
            fputs("</title>", out);
        } else if (shape->kind == SHAPE_BOX_END) {
            fputs("</g>\n", out);
        } else if (shape->kind == SHAPE_TEXT) {
            write_text(out, shape);
        } else {
            write_rect(out, shape);
        }
    }
    fputs("\n</svg>\n", out);
}
