#include "cli/present.h"

#include "base/task.h"
#include "cli/inputs.h"
#include "cli/labels.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/places.h"
#include "render/text/terminal.h"

struct presentation {
    const struct settings *settings;
    int side_count;
    output_list outputs;
    struct inputs inputs;
    struct side sides[MAX_SIDES];
    struct recording halves[MAX_SIDES]; /* of a two-count file; they own nothing */
    struct analysis analysis;
    struct fonts *fonts;
    struct task font_search;
    struct error font_error;
};

static void *find_fonts(void *argument)
{
    struct presentation *presentation = argument;
    presentation->fonts = fonts_open(presentation->settings->font, &presentation->font_error);
    return NULL;
}

static int split_two_count_file(struct presentation *presentation, struct error *err)
{
    const struct side *whole = &presentation->sides[BEFORE];
    if (whole->recordings.count != 1 || whole->recordings.items[0]->runs.count != MAX_SIDES ||
        !presentation->inputs.files.items[0].named)
        return error_set(
            err, "diff needs two sides, or one file from difffolded.pl; `jflame render` draws one side");
    for (int side = AFTER; side >= BEFORE; side--) {
        struct recording *half = &presentation->halves[side];
        *half = *whole->recordings.items[0];
        half->runs.items += side;
        half->runs.count = 1;
        presentation->sides[side].recordings.count = 0;
        ARRAY_PUSH(presentation->sides[side].recordings, half);
    }
    return 0;
}

static int read_sides(struct presentation *presentation, const argument_list *paths, struct error *err)
{
    const struct settings *settings = presentation->settings;
    struct inputs *inputs = &presentation->inputs;
    int lists = settings->read.two_counts ? 1 : presentation->side_count;
    size_t starts[MAX_SIDES + 1] = {0};
    for (int side = 0; side < lists; side++) {
        if (inputs_add(inputs, &paths[side], err) < 0)
            return -1;
        starts[side + 1] = inputs->files.count;
    }
    inputs_load(inputs, &settings->read);
    for (int side = 0; side < lists; side++)
        if (inputs_gather(inputs, starts[side], starts[side + 1], &presentation->sides[side], err) < 0)
            return -1;
    ARRAY_EACH (output, presentation->outputs)
        if (inputs_hold(inputs, output->path))
            return error_set(err,
                             "%s is an input, and jflame never overwrites one; choose another name with -o",
                             output->path);
    return settings->read.two_counts ? split_two_count_file(presentation, err) : 0;
}

static void print_summary(const struct presentation *presentation)
{
    terminal_write(stdout, &presentation->analysis.study.result, stdout_takes_color());
    outputs_print_names(&presentation->outputs);
}

static int present(struct presentation *presentation, const struct request *request, struct error *err)
{
    const struct settings *settings = presentation->settings;
    if (settings->labels.count > (size_t)presentation->side_count)
        return error_set(err, "there are more labels than sides; give --label once for each side");
    if (outputs_choose(&presentation->outputs, settings, request->side_count, request->stem, err) < 0)
        return -1;
    /* Finding fonts takes as long as reading two small profiles, so the two overlap. */
    bool needs_fonts = outputs_need_fonts(&presentation->outputs);
    if (needs_fonts &&
        (settings->jobs == 1 || !task_start(&presentation->font_search, find_fonts, presentation)))
        find_fonts(presentation);
    bool failed = read_sides(presentation, request->paths, err) < 0 ||
                  analysis_run(&presentation->analysis, settings, &presentation->inputs.catalog,
                               presentation->sides, presentation->side_count, err) < 0;
    task_wait(&presentation->font_search);
    if (failed)
        return -1;
    if (presentation->analysis.study.result.limit_error)
        return error_set(err, "%s", presentation->analysis.study.result.limit_error);
    if (needs_fonts && !presentation->fonts)
        return error_set(err, "%s", presentation->font_error.message);
    if (outputs_write(&presentation->outputs, &presentation->analysis, presentation->fonts, request->merge,
                      err) < 0)
        return -1;
    if (!settings->quiet && !outputs_use_stdout(&presentation->outputs))
        print_summary(presentation);
    return report_limits(&presentation->analysis.study.result,
                         settings->quiet || outputs_use_stdout(&presentation->outputs));
}

int present_sides(const struct settings *settings, const struct request *request, struct error *err)
{
    int side_count = request->side_count;
    struct presentation presentation = {.settings = settings, .side_count = side_count};
    inputs_init(&presentation.inputs, settings);
    label_sides(presentation.sides, side_count, request->paths, &settings->labels);
    int status = present(&presentation, request, err);
    fonts_close(presentation.fonts);
    analysis_free(&presentation.analysis);
    for (int side = 0; side < side_count; side++)
        side_free(&presentation.sides[side]);
    inputs_free(&presentation.inputs);
    outputs_free(&presentation.outputs);
    return status;
}
