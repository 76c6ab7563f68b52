#include <errno.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/places.h"
#include "cli/record_progress.h"
#include "cli/record_variants.h"
#include "record/tuner.h"
#include "render/picture/png.h"
#include "render/picture/ranking.h"
#include "render/picture/svg.h"
#include "render/text/tuning.h"

struct session {
    const struct settings *settings;
    variant_list variants;
    output_list outputs;
    struct fonts *fonts;
    struct tuner tuner;
    struct picture picture;
};

static int write_output(FILE *out, const struct output *output, void *context, struct error *err)
{
    struct session *session = context;
    const struct tuning *tuning = &session->tuner.tuning;
    struct cores cores = {session->settings->jobs};
    if (output_is(output, "png"))
        return png_write(out, &session->picture, session->fonts, session->settings->scale, &cores, err);
    char *image = outputs_find_image(&session->outputs, output, session->settings);
    if (output_is(output, "svg"))
        svg_write(out, &session->picture, session->fonts, &cores);
    else if (output_is(output, "json"))
        tuning_write_json(out, tuning);
    else if (output_is(output, "md"))
        tuning_write_markdown(out, tuning, image);
    else
        tuning_write_text(out, tuning, false);
    free(image);
    return 0;
}

static int choose_outputs(struct session *session, const char *into, struct error *err)
{
    struct settings settings = *session->settings;
    char *stem = variant_file_name(session->variants.items),
         *usual = text_format("%s.tune.%s", stem, settings.format ? settings.format : "png");
    const char *usual_outputs[] = {usual};
    if (!settings.outputs.count)
        settings.outputs = (argument_list){usual_outputs, 1};
    int status = outputs_choose(&session->outputs, &settings, 1, stem, err);
    free(usual);
    free(stem);
    ARRAY_EACH (output, session->outputs)
        if (status == 0 && !output_is(output, "png") && !output_is(output, "svg") &&
            !output_is(output, "json") && !output_is(output, "md") && !output_is(output, "txt"))
            status = error_set(err, "-o %s: tune writes .png, .svg, .json, .md and .txt", output->path);
        else if (status == 0)
            status = require_place(output->path, into, err);
    if (status == 0 && outputs_need_fonts(&session->outputs) &&
        !(session->fonts = fonts_open(settings.font, err)))
        return -1;
    return status;
}

/* Where the archive and the recordings go; checked now, and not after minutes of starts. */
static int require_room(const char *into, struct error *err)
{
    if (!into)
        return access(".", W_OK) == 0
                   ? 0
                   : error_set(err, "cannot keep an archive in this folder: %s; name another with --into",
                               strerror(errno));
    string_list entries = {0};
    int status = store_make_folder(into, err) < 0 ? -1 : paths_list_folder(into, &entries, err);
    if (status == 0 && entries.count)
        status = error_set(err, "%s is not empty; give tune's --into a new folder", into);
    string_list_free(&entries);
    return status;
}

static int make_variant(struct session *session, const struct record_settings *own, struct error *err)
{
    if (session->settings->arguments.count != 1)
        return error_set(err, "tune needs one command, in quotes: jflame tune 'java -jar app.jar'");
    struct record_settings alone = *own;
    alone.lockstep = false;
    if (make_variants(&session->variants, session->settings, &alone, err) < 0)
        return -1;
    if (session->variants.count > 1)
        return error_set(
            err,
            "tune starts from one set-up, and tries more CPUs itself; give --cpus and --cpu-limit one value");
    struct variant twins[] = {session->variants.items[0], session->variants.items[0]};
    return own->lockstep ? check_lockstep(&(variant_list){twins, COUNT_OF(twins)}, own, err) : 0;
}

static int read_survey(struct facts *facts, const struct session *session, struct error *err)
{
    struct inputs inputs;
    inputs_init(&inputs, session->settings);
    int status = inputs_add(&inputs, &(argument_list){(const char *[]){session->tuner.survey}, 1}, err);
    if (status == 0)
        inputs_load(&inputs, &session->settings->read);
    for (size_t i = 0; status == 0 && i < inputs.files.count; i++) {
        if (inputs.loaded[i].status == READ_FAILED)
            status = error_set(err, "%s", inputs.loaded[i].error);
        else if (inputs.loaded[i].status == READ_DONE)
            facts_merge(facts, &inputs.loaded[i].recording.facts);
    }
    inputs_free(&inputs);
    return status;
}

static int present(struct session *session, struct error *err)
{
    const struct tuning *tuning = &session->tuner.tuning;
    if (session->fonts)
        session->picture = ranking_lay_out(tuning, &session->settings->picture, session->fonts);
    /* First, so that an output that fails does not lose the answer. */
    bool prints = !session->settings->quiet && !outputs_use_stdout(&session->outputs);
    if (prints)
        tuning_write_text(stdout, tuning, stdout_takes_color());
    int status = outputs_deliver(&session->outputs, write_output, session, err);
    if (prints && status == 0)
        outputs_print_names(&session->outputs);
    return status;
}

static void show_progress(const char *stage, double ms_left)
{
    clear_record_progress();
    fputs(stage, stderr);
    show_time_left(ms_left);
}

static int tune(struct session *session, const struct record_settings *own, struct error *err)
{
    struct tuner *tuner = &session->tuner;
    tuner->options = record_options(session->settings, own);
    tuner->options.variants = &session->variants;
    tuner->options.profiles = own->profiles.value;
    tuner->options.budget_ms = own->runs || own->budget_ms ? tuner->options.budget_ms : 0;
    tuner->show_progress = isatty(STDERR_FILENO) && !session->settings->quiet ? show_progress : NULL;
    struct facts facts = {0};
    int status = tuner_survey(tuner, err) < 0 || read_survey(&facts, session, err) < 0
                     ? -1
                     : tuner_run(tuner, &facts, err);
    facts_free(&facts);
    int interruption = tuner->rig.site.interruption;
    if (tuner->show_progress)
        clear_record_progress();
    print_last_lines(&tuner->rig);
    if (status == 0 || tuner->tuning.was_cut_short)
        status = present(session, err);
    tuner_close(tuner);
    return status_after(interruption, status, err);
}

static int run_tune(struct settings *settings, const void *own, struct error *err)
{
    const struct record_settings *starting = own;
    struct session session = {settings};
    int status = make_variant(&session, starting, err) < 0 ||
                         choose_outputs(&session, starting->into, err) < 0 ||
                         require_room(starting->into, err) < 0
                     ? -1
                     : tune(&session, starting, err);
    picture_free(&session.picture);
    fonts_close(session.fonts);
    outputs_free(&session.outputs);
    variant_list_free(&session.variants);
    return status;
}

const struct command tune_command = {
    "tune",
    "measure the flags that could speed up a start, and print the best",
    "  jflame tune 'COMMAND' [OPTION...]\n",
    "  jflame tune 'java -jar app.jar' --ready 'log:Started .* in'\n",
    .shared = OPTION_GROUPS(&output_group, &result_group, &title_group, &canvas_group, &general_group),
    .own = OPTION_GROUPS(&starting_group),
    .own_size = sizeof(struct record_settings),
    .run = run_tune,
};
