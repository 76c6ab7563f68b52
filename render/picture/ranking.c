#include "render/picture/ranking.h"

#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/tuning.h"
#include "render/picture/captions.h"
#include "render/picture/picture.h"

static const double row_pitch = 38, bar_height = 17, figure_width = 96, names_share = 0.33, gap = 10;

/* In times the start as it is. A longer bar or interval would squeeze the others, and is cut. */
static const double longest_shown = 1.6;

/* Bars show shares of the start as it is, since a remedy is compared only with the starts of its own rounds.
 */
struct axis {
    double left, width, longest;
};

static double position(struct axis axis, double share)
{
    return axis.left + axis.width * fmin(share, axis.longest) / axis.longest;
}

static struct axis choose_axis(const struct canvas *canvas, const struct tuning *tuning)
{
    double left = canvas->left + names_share * (canvas->right - canvas->left), longest = 1;
    ARRAY_EACH (remedy, tuning->remedies)
        if (remedy_verdict(remedy) != VERDICT_NONE)
            longest = fmax(longest, 1 + remedy->ready.high / remedy->ready.before);
    return (struct axis){left, canvas->right - figure_width - left, fmin(longest, longest_shown)};
}

static void fill(struct canvas *canvas, struct rect rect, uint32_t color)
{
    shapes_add(&canvas->shapes, SHAPE_FILL, rect, 0, color);
}

static void draw_names(struct canvas *canvas, struct axis axis, const char *name, const char *flags)
{
    double width = axis.left - gap - canvas->left;
    struct text_style style = {13, canvas->theme->ink, true};
    if (text_width(canvas, name, style) > width)
        style.size = 11;
    draw_text_within(canvas, canvas->left, canvas->y + 13, width, name, style);
    draw_text_within(canvas, canvas->left, canvas->y + 29, width, flags,
                     (struct text_style){10.5, canvas->theme->muted, false});
}

static void draw_bar(struct canvas *canvas, struct axis axis, double share, double seconds, uint32_t color)
{
    struct rect bar = {axis.left, canvas->y, position(axis, share) - axis.left, bar_height};
    struct text_style style = {11, ink_on(color), false};
    shapes_add(&canvas->shapes, SHAPE_FILL, bar, CORNER_RADIUS, color);
    struct figure time = amount(1000 * share * seconds, UNIT_MS);
    if (text_width(canvas, time.text, style) + gap <= bar.width)
        draw_text(canvas, bar.x + gap / 2, baseline_around(bar.y + bar_height / 2, style), time.text, style);
}

static void draw_interval(struct canvas *canvas, struct axis axis, const struct ready_change *ready)
{
    const double stroke = 1.25, cap = 7;
    double ends[] = {1 + ready->low / ready->before, 1 + ready->high / ready->before},
           middle = canvas->y + bar_height / 2;
    fill(canvas,
         (struct rect){position(axis, ends[0]), middle - stroke / 2,
                       position(axis, ends[1]) - position(axis, ends[0]), stroke},
         canvas->theme->ink);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] <= axis.longest)
            fill(canvas, (struct rect){position(axis, ends[i]) - stroke / 2, middle - cap / 2, stroke, cap},
                 canvas->theme->ink);
}

static uint32_t color_of(const struct theme *theme, const struct remedy *remedy)
{
    enum verdict verdict = remedy_verdict(remedy);
    return verdict == VERDICT_SLOWER                           ? theme->grew.strong
           : verdict == VERDICT_FASTER && remedy->is_confirmed ? theme->shrank.strong
           : verdict == VERDICT_FASTER || remedy_wins(remedy)  ? theme->shrank.tint
                                                               : theme->neutral;
}

static void draw_figures(struct canvas *canvas, const struct remedy *remedy)
{
    char *change = remedy_change_in_words(remedy), *interval = remedy_interval_in_words(remedy);
    draw_text_right(canvas, canvas->right, canvas->y + 13, change,
                    (struct text_style){13, verdict_color(canvas->theme, remedy_verdict(remedy)), true});
    draw_text_right(canvas, canvas->right, canvas->y + 29, interval,
                    (struct text_style){10.5, canvas->theme->muted, false});
    free(change);
    free(interval);
}

static void draw_remedy(struct canvas *canvas, struct axis axis, const struct tuning *tuning,
                        const struct remedy *remedy)
{
    bool is_measured = remedy_verdict(remedy) != VERDICT_NONE;
    char *flags = remedy_flags_in_words(tuning, remedy, false), *brief = remedy_in_brief(remedy);
    draw_names(canvas, axis, remedy->name, remedy->kind == REMEDY_COMBINED ? "together" : flags);
    if (is_measured) {
        draw_bar(canvas, axis, 1 + remedy_change(remedy), tuning->seconds, color_of(canvas->theme, remedy));
        fill(canvas, (struct rect){position(axis, 1) - 0.5, canvas->y - 2, 1, bar_height + 4},
             canvas->theme->muted);
        draw_interval(canvas, axis, &remedy->ready);
        draw_figures(canvas, remedy);
    }
    draw_text_within(canvas, axis.left, canvas->y + (is_measured ? 29 : 13), axis.width, brief,
                     (struct text_style){10.5, canvas->theme->muted, false});
    canvas->y += row_pitch;
    free(flags);
    free(brief);
}

static void draw_offers(struct canvas *canvas, const struct tuning *tuning)
{
    struct offer offers[MOST_OFFERS];
    for (size_t i = 0, count = tuning_offers(tuning, offers); i < count; i++) {
        char *flags = remedy_flags_in_words(tuning, offers[i].remedy, false);
        canvas->y += 5;
        draw_paragraph(canvas, canvas->left, offers[i].sentence,
                       (struct text_style){12, canvas->theme->ink, false}, 2);
        draw_paragraph(canvas, canvas->left + gap, flags, (struct text_style){12, canvas->theme->ink, true},
                       4);
        free(flags);
        free(offers[i].sentence);
    }
}

static void draw_notes(struct canvas *canvas, const struct tuning *tuning)
{
    struct text_style style = {11.5, canvas->theme->muted, false};
    fill(canvas, (struct rect){canvas->left, canvas->y, canvas->right - canvas->left, 1},
         canvas->theme->rule);
    canvas->y += 6;
    draw_paragraph(
        canvas, canvas->left,
        "Bars are times to Ready, with their 95% intervals. Those that are confirmed come from fresh starts.",
        style, 3);
    string_list notes = tuning_notes(tuning);
    ARRAY_EACH (note, notes) {
        canvas->y += 3;
        draw_paragraph(canvas, canvas->left, *note, style, 4);
    }
    string_list_free(&notes);
}

struct picture ranking_lay_out(const struct tuning *tuning, const struct picture_options *options,
                               struct fonts *fonts)
{
    const struct theme *theme = options->theme;
    struct canvas canvas = {fonts, theme, .left = PICTURE_MARGIN, .right = options->width - PICTURE_MARGIN,
                            .y = PICTURE_MARGIN - 4};
    char *headline = tuning_headline(tuning), *description = tuning_description(tuning);
    if (options->title)
        draw_title(&canvas, options->title, theme->ink);
    draw_title(&canvas, headline, text_starts_with(headline, "Faster") ? theme->shrank.ink : theme->ink);
    if (options->subtitle)
        draw_paragraph(&canvas, canvas.left, options->subtitle, (struct text_style){12, theme->muted, false},
                       2);
    draw_paragraph(&canvas, canvas.left, description, (struct text_style){12, theme->muted, false}, 2);
    draw_offers(&canvas, tuning);
    canvas.y += 16;
    struct axis axis = choose_axis(&canvas, tuning);
    draw_names(&canvas, axis, "as it is", "");
    draw_bar(&canvas, axis, 1, tuning->seconds, theme->thread);
    canvas.y += bar_height + gap;
    ARRAY_EACH (remedy, tuning->remedies)
        draw_remedy(&canvas, axis, tuning, remedy);
    draw_notes(&canvas, tuning);
    free(description);
    return (struct picture){options->width, ceil(canvas.y + PICTURE_MARGIN - 4), theme->background, headline,
                            canvas.shapes};
}
