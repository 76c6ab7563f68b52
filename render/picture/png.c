#include "render/picture/png.h"

#include <cairo-ft.h>
#include <cairo.h>
#include <math.h>

#include "base/text.h"
#include "render/picture/png_encode.h"

struct raster {
    cairo_t *cairo;
    struct fonts *fonts;
    ARRAY(cairo_font_face_t *) faces;
    ARRAY(cairo_glyph_t) glyphs;
};

static void set_color(cairo_t *cairo, uint32_t color)
{
    cairo_set_source_rgb(cairo, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0);
}

static void draw_rect(cairo_t *cairo, const struct shape *shape)
{
    struct rect rect = shape->rect;
    double radius = fmin(shape->radius, fmin(rect.width, rect.height) / 2);
    double left = rect.x + radius, right = rect.x + rect.width - radius, top = rect.y + radius,
           bottom = rect.y + rect.height - radius;
    if (radius > 0) {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, right, top, radius, -M_PI_2, 0);
        cairo_arc(cairo, right, bottom, radius, 0, M_PI_2);
        cairo_arc(cairo, left, bottom, radius, M_PI_2, M_PI);
        cairo_arc(cairo, left, top, radius, M_PI, 3 * M_PI_2);
        cairo_close_path(cairo);
    } else {
        cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
    }
    if (shape->kind == SHAPE_FILL) {
        cairo_fill(cairo);
        return;
    }
    cairo_set_dash(cairo, &(double){DASH_LENGTH}, shape->kind == SHAPE_DASHED_OUTLINE, 0);
    cairo_stroke(cairo);
}

static void draw_join(cairo_t *cairo, const struct shape *shape)
{
    struct rect rect = shape->rect;
    cairo_move_to(cairo, rect.x, rect.y);
    cairo_rel_line_to(cairo, rect.width, 0);
    cairo_line_to(cairo, shape->foot_x + shape->foot_width, rect.y + rect.height);
    cairo_rel_line_to(cairo, -shape->foot_width, 0);
    cairo_fill(cairo);
}

/* Cairo opens the file itself, because its cache would outlive an FT_Face of ours. */
static cairo_font_face_t *find_face(struct raster *raster, unsigned face)
{
    while (raster->faces.count <= face) {
        struct font_file file = fonts_file(raster->fonts, raster->faces.count);
        FcPattern *pattern = memory_require(FcPatternBuild(NULL, FC_FILE, FcTypeString, file.path, FC_INDEX,
                                                           FcTypeInteger, file.index, NULL));
        ARRAY_PUSH(raster->faces, cairo_ft_font_face_create_for_pattern(pattern));
        FcPatternDestroy(pattern);
    }
    return raster->faces.items[face];
}

static void flush_glyphs(struct raster *raster, unsigned face)
{
    cairo_set_font_face(raster->cairo, find_face(raster, face));
    cairo_show_glyphs(raster->cairo, raster->glyphs.items, (int)raster->glyphs.count);
    raster->glyphs.count = 0;
}

static void draw_text(struct raster *raster, const struct shape *shape)
{
    cairo_set_font_size(raster->cairo, shape->rect.height);
    double x = shape->rect.x;
    unsigned face = 0;
    for (size_t at = 0, length = strlen(shape->text); at < length;) {
        wchar_t character;
        at += text_decode(shape->text + at, length - at, &character);
        struct glyph glyph = fonts_glyph(raster->fonts, character, shape->bold);
        if (glyph.face != face && raster->glyphs.count)
            flush_glyphs(raster, face);
        face = glyph.face;
        ARRAY_PUSH(raster->glyphs, (cairo_glyph_t){glyph.index, x, shape->rect.y});
        x += glyph.advance * shape->rect.height;
    }
    flush_glyphs(raster, face);
}

static cairo_status_t draw_picture(cairo_surface_t *surface, const struct picture *picture,
                                   struct fonts *fonts, double scale)
{
    struct raster raster = {cairo_create(surface), fonts, {0}, {0}};
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(raster.cairo, options);
    cairo_font_options_destroy(options);
    cairo_scale(raster.cairo, scale, scale);
    cairo_set_line_width(raster.cairo, OUTLINE_WIDTH);
    set_color(raster.cairo, picture->background);
    cairo_paint(raster.cairo);
    ARRAY_EACH (shape, picture->shapes) {
        set_color(raster.cairo, shape->color);
        if (shape->kind == SHAPE_TEXT)
            draw_text(&raster, shape);
        else if (shape->kind == SHAPE_JOIN)
            draw_join(raster.cairo, shape);
        else if (shape->kind < SHAPE_TEXT)
            draw_rect(raster.cairo, shape);
    }
    cairo_status_t status = cairo_status(raster.cairo);
    cairo_destroy(raster.cairo);
    for (size_t face = 0; face < raster.faces.count; face++)
        cairo_font_face_destroy(raster.faces.items[face]);
    free(raster.faces.items);
    free(raster.glyphs.items);
    cairo_surface_flush(surface);
    return status;
}

int png_write(FILE *out, const struct picture *picture, struct fonts *fonts, double scale,
              struct cores *cores, struct error *err)
{
    enum { CAIRO_LARGEST_SIDE = 32767, CSS_PIXELS_AN_INCH = 96 };
    double width = ceil(picture->width * scale), height = ceil(picture->height * scale);
    if (fmax(width, height) > CAIRO_LARGEST_SIDE)
        return error_set(err,
                         "the PNG would be %.0f by %.0f pixels, and a side may have %d; write an SVG, lower "
                         "--scale or drop --full",
                         width, height, CAIRO_LARGEST_SIDE);
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_RGB24, (int)width);
    uint8_t *pixels =
        memory_resize(NULL, (size_t)height, (size_t)stride); /* in huge pages, unlike Cairo's own */
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, (int)width, (int)height, stride);
    cairo_status_t status = draw_picture(surface, picture, fonts, scale);
    if (status == CAIRO_STATUS_SUCCESS)
        png_encode(out, surface, CSS_PIXELS_AN_INCH * scale, cores);
    cairo_surface_destroy(surface);
    free(pixels);
    return status == CAIRO_STATUS_SUCCESS ? 0
                                          : error_set(err, "cannot draw the PNG: %s; write an SVG instead",
                                                      cairo_status_to_string(status));
}
