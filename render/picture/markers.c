#include "render/picture/markers.h"

#include <math.h>
#include <stdio.h>

#include "render/picture/labels.h"

void draw_marker(struct canvas *canvas, double left, double middle, int number)
{
    struct text_style style = {11, canvas->theme->background, true};
    char digits[12];
    snprintf(digits, sizeof digits, "%d", number);
    struct rect disc = {left, middle - MARKER_SIZE / 2, MARKER_SIZE, MARKER_SIZE};
    shapes_add(&canvas->shapes, SHAPE_FILL, disc, MARKER_SIZE / 2, canvas->theme->ink);
    draw_text(canvas, left + (MARKER_SIZE - text_width(canvas, digits, style)) / 2,
              baseline_around(middle, style), digits, style);
}

/* How far the things between two x reach, along `up`: -1 for a flame, 1 for an icicle. */
static double reach(const rect_list *taken, double left, double right, int up)
{
    double farthest = -INFINITY;
    ARRAY_EACH (rect, *taken)
        if (rect->x < right && rect->x + rect->width > left)
            farthest = fmax(farthest, up < 0 ? -rect->y : rect->y + rect->height);
    return farthest;
}

void draw_callout(struct canvas *canvas, const struct scene *scene, struct callout callout, rect_list *taken)
{
    const double gap = 4, widest = 260;
    const struct finding *finding = &scene->result->findings.items[callout.number - 1];
    struct text_style style = {11.5, canvas->theme->ink, true};
    struct text name = {0};
    shorten_name(&name, canvas, (struct label){finding->title, scene->tree->form.jvm, 0}, style, widest);
    int up = scene->options->inverted ? 1 : -1;
    double center = callout.box.x + callout.box.width / 2, width = text_width(canvas, name.data, style) + gap;
    double left = fmin(fmax(center - MARKER_SIZE / 2, canvas->left), canvas->right - MARKER_SIZE),
           right = left + MARKER_SIZE;

    double on_right =
        right + width <= canvas->right ? reach(taken, left - gap, right + width + gap, up) : INFINITY;
    double on_left =
        left - width >= canvas->left ? reach(taken, left - width - gap, right + gap, up) : INFINITY;
    bool named = isfinite(fmin(on_left, on_right));
    double edge = named ? fmin(on_left, on_right) : reach(taken, left, right, up);
    double middle = up * (edge + gap + MARKER_SIZE / 2),
           tower = up * reach(taken, center - 0.5, center + 0.5, up);
    shapes_add(&canvas->shapes, SHAPE_FILL,
               (struct rect){center - 0.5, fmin(middle, tower), 1, fabs(middle - tower)}, 0,
               canvas->theme->ink);
    draw_marker(canvas, left, middle, callout.number);
    struct rect used = {left, middle - MARKER_SIZE / 2, MARKER_SIZE, MARKER_SIZE};
    if (named) {
        draw_text(canvas, on_right <= on_left ? right + gap : left - width, baseline_around(middle, style),
                  name.data, style);
        used.x -= on_right <= on_left ? 0 : width;
        used.width += width;
    }
    ARRAY_PUSH(*taken, used);
    free(name.data);
}
