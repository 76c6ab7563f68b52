#include "render/picture/captions.h"

#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/sides.h"
#include "render/picture/labels.h"
#include "render/picture/markers.h"
#include "render/text/fact_tables.h"

/* More would take the flame graph's room; the summary and the page have them all. */
enum { MOST_LEADING_NOTES = 3, MOST_DIAGNOSES = 3 };

/* Enough for any headline, even at half the width. */
enum { MOST_TITLE_LINES = 6 };

uint32_t verdict_color(const struct theme *theme, enum verdict verdict)
{
    return verdict == VERDICT_SLOWER   ? theme->grew.ink
           : verdict == VERDICT_FASTER ? theme->shrank.ink
                                       : theme->ink;
}

void draw_title(struct canvas *canvas, const char *title, uint32_t opening_color)
{
    const double least_size = 17; /* that still reads as a title; a longer one wraps */
    struct text_style style = {20, canvas->theme->ink, true};
    double fitting_size =
        floor(2 * style.size * (canvas->right - canvas->left) / fmax(text_width(canvas, title, style), 1)) /
        2;
    style.size = fmax(fmin(style.size, fitting_size), least_size);
    size_t first = canvas->shapes.count;
    draw_paragraph(canvas, canvas->left, title, style, MOST_TITLE_LINES);
    char *colon = canvas->shapes.count > first ? strstr(canvas->shapes.items[first].text, ": ") : NULL;
    if (colon && opening_color != style.color) {
        struct shape *opening = &canvas->shapes.items[first];
        colon[1] = '\0';
        opening->color = opening_color;
        opening->rect.width = text_width(canvas, opening->text, style);
        draw_text(canvas, opening->rect.x + opening->rect.width + text_width(canvas, " ", style),
                  opening->rect.y, colon + 2, style);
    }
    canvas->y += 1;
}

static char *make_subtitle(const struct scene *scene)
{
    const struct result *result = scene->result;
    const struct measure_summary *summary = &result_subject(result)->measures[result->measure];
    struct text text = {0};
    word_sides(&text, result, "  ·  ");
    if (summary->idle && !result->tree->show_idle)
        text_printf(&text, "  ·  idle threads left out (%s)", percent(summary->idle, summary->total).text);
    text_put(&text, scene->options->reversed ? "  ·  stacks reversed" : "");
    return text.data;
}

static void draw_notes(struct canvas *canvas, const struct result *result, bool leading, int most)
{
    ARRAY_EACH (note, result->notes) {
        if (note->leads != leading || strcmp(note->id, "idle") == 0 ||
            (most-- <= 0 && strcmp(note->id, "setup-changed") != 0))
            continue;
        struct text_style style = {12, canvas->theme->ink, false};
        draw_text(canvas, canvas->left + 1, canvas->y + style.size, "•",
                  (struct text_style){12, canvas->theme->muted, false});
        draw_paragraph(canvas, canvas->left + 12, note->text, style, 2);
        canvas->y += 2;
    }
}

/* As many as fit in two lines. */
static void draw_facts(struct canvas *canvas, const struct result *result)
{
    struct text_style style = {11.5, canvas->theme->muted, false};
    const double line_height = 15;
    string_list facts = facts_in_brief(result);
    double x = canvas->left, top = canvas->y;
    for (size_t i = 0; i < facts.count; i++) {
        if (i && x + text_width(canvas, "  ·  ", style) + text_width(canvas, facts.items[i], style) >
                     canvas->right) {
            if (canvas->y > top)
                break;
            x = canvas->left;
            canvas->y += line_height;
        }
        if (x > canvas->left)
            x += draw_text(canvas, x, canvas->y + style.size, "  ·  ", style);
        x += draw_text_within(canvas, x, canvas->y + style.size, canvas->right - x, facts.items[i], style);
    }
    canvas->y += facts.count ? line_height + 1 : 0;
    string_list_free(&facts);
}

void draw_header(struct canvas *canvas, const struct scene *scene)
{
    const struct picture_options *options = scene->options;
    const struct result *result = scene->result;
    struct text_style muted = {12, canvas->theme->muted, false};
    draw_title(canvas, options->title ? options->title : result->headline,
               options->title ? canvas->theme->ink : verdict_color(canvas->theme, result->verdict));
    if (options->title && result->is_diff)
        draw_paragraph(canvas, canvas->left, result->headline,
                       (struct text_style){13, verdict_color(canvas->theme, result->verdict), true},
                       MOST_TITLE_LINES);
    if (options->subtitle)
        draw_paragraph(canvas, canvas->left, options->subtitle, muted, 2);
    char *subtitle = make_subtitle(scene);
    draw_paragraph(canvas, canvas->left, subtitle, muted, 2);
    free(subtitle);
    if (scene->trim < TRIM_FACTS)
        draw_facts(canvas, result);
    canvas->y += 6;
    draw_notes(canvas, result, true,
               MOST_LEADING_NOTES - (scene->trim >= TRIM_THIRD_NOTE) - (scene->trim >= TRIM_SECOND_NOTE));
    canvas->y += 6;
}

static void draw_finding(struct canvas *canvas, const struct result *result, int number, double change_width)
{
    const struct finding *finding = &result->findings.items[number - 1];
    const struct theme *theme = canvas->theme;
    struct text_style name = {13, theme->ink, true}, muted = {11.5, theme->muted, false},
                      figures = {12, theme->ink, false};
    double middle = canvas->y + 10, baseline = baseline_around(middle, name),
           x = canvas->left + MARKER_SIZE + 7;
    draw_marker(canvas, canvas->left, middle, number);
    draw_text(canvas, x, baseline, finding->change,
              (struct text_style){13, finding->explained > 0 ? theme->grew.ink : theme->shrank.ink, true});
    x += change_width + 10;
    char *of_measure = text_format(
        "%s%s%s", finding->measure == result->measure ? "" : result_noun(result, finding->measure),
        finding->measure == result->measure ? "" : ", ", finding->figures);
    double room =
        canvas->right - draw_text_right(canvas, canvas->right, baseline, of_measure, figures) - 12 - x;
    if (text_width(canvas, finding->label, name) > room)
        name.size = 11;
    struct text label = {0};
    shorten_name(&label, canvas, (struct label){finding->label, result->tree->form.jvm, 0}, name, room);
    draw_text(canvas, x, baseline, label.data, name);
    room = canvas->right - draw_text_right(canvas, canvas->right, baseline + 15, finding->interval, muted) -
           12 - x;
    draw_text_within(canvas, x, baseline + 15, room, finding->detail, muted);
    canvas->y += 36;
    free(label.data);
    free(of_measure);
}

void draw_footer(struct canvas *canvas, const struct scene *scene)
{
    const struct result *result = scene->result;
    int count = (int)pictured_findings(result);
    double change_width = 0;
    for (int i = 0; i < count; i++)
        change_width = fmax(change_width, text_width(canvas, result->findings.items[i].change,
                                                     (struct text_style){13, 0, true}));
    canvas->y += 13;
    for (int number = 1; number <= count; number++)
        draw_finding(canvas, result, number, change_width);
    if (result->findings.count > PICTURED_FINDINGS) {
        char *more = text_format("and %zu more, in the summary and the page",
                                 result->findings.count - PICTURED_FINDINGS);
        draw_paragraph(canvas, canvas->left + MARKER_SIZE + 7, more,
                       (struct text_style){11.5, canvas->theme->muted, false}, 1);
        free(more);
    }
    if (result->rest)
        draw_paragraph(canvas, canvas->left + MARKER_SIZE + 7, result->rest,
                       (struct text_style){11.5, canvas->theme->muted, false}, 1);
    if (!result->is_diff)
        draw_notes(canvas, result, false, MOST_DIAGNOSES);
    if (canvas->shapes.count)
        shapes_add(&canvas->shapes, SHAPE_FILL,
                   (struct rect){canvas->left, 6, canvas->right - canvas->left, 1}, 0, canvas->theme->rule);
    else
        canvas->y = 0;
}
