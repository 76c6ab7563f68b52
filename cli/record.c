#include <unistd.h>

#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/places.h"
#include "cli/present.h"
#include "cli/record_progress.h"
#include "cli/record_variants.h"

/* A new string. */
static char *stem_of(const variant_list *variants)
{
    struct text stem = {0};
    ARRAY_EACH (variant, *variants)
        TEXT_PUT_ALL(&stem, stem.length ? "-vs-" : "", variant->label);
    text_replace(&stem, '/', '_');
    return stem.data;
}

static const char *report_folder_of(const struct settings *settings)
{
    return settings->outputs.count ? settings->outputs.items[0] : "jflame-report";
}

/* So that a mistake in -o does not come to light only after minutes of starts. */
static int check_outputs(const struct settings *settings, const struct experiment_options *options,
                         bool *use_stdout, struct error *err)
{
    const variant_list *variants = options->variants;
    if (variants->count > MAX_SIDES)
        return settings->outputs.count > 1 || is_stdout(report_folder_of(settings)) || settings->format
                   ? error_set(err, "%zu sides make a report; give -o one folder for it", variants->count)
                   : require_place(report_folder_of(settings), options->into, err);
    char *stem = stem_of(variants);
    output_list outputs = {0};
    int status = outputs_choose(&outputs, settings, (int)variants->count, stem, err);
    for (size_t i = 0; i < outputs.count && status == 0; i++)
        status = require_place(outputs.items[i].path, options->into, err);
    *use_stdout = outputs_use_stdout(&outputs);
    outputs_free(&outputs);
    free(stem);
    return status;
}

static int report_on(const struct settings *settings, const char *folder, struct error *err)
{
    const char *output = report_folder_of(settings);
    struct settings redirected = *settings;
    redirected.arguments = (argument_list){&folder, 1};
    redirected.outputs = (argument_list){&output, 1};
    void *defaults = memory_zeroed(1, report_command.own_size);
    int status = report_command.run(&redirected, defaults, err);
    free(defaults);
    return status;
}

static int present_folders(const struct settings *settings, const struct experiment *experiment,
                           struct error *err)
{
    const variant_list *variants = experiment->options.variants;
    const struct store *store = &experiment->store;
    if (variants->count > MAX_SIDES)
        return report_on(settings, store->path, err);
    const char *labels[MAX_SIDES], *folders[MAX_SIDES];
    argument_list paths[MAX_SIDES];
    for (size_t side = 0; side < variants->count; side++) {
        labels[side] = variants->items[side].label;
        folders[side] = store->sides.items[side];
        paths[side] = (argument_list){&folders[side], 1};
    }
    struct settings labelled = *settings;
    labelled.labels = (argument_list){labels, variants->count};
    char *stem = stem_of(variants);
    int status = present_sides(&labelled, &(struct request){paths, (int)variants->count, stem}, err);
    free(stem);
    return status;
}

/* After a failure, move the recordings out of the janitor's way, and say where they are. */
static void keep_recordings(const struct experiment *experiment, struct error *err)
{
    const char *into = experiment->options.into;
    char *kept = into ? memory_copy_string(into) : text_format("%s.kept", experiment->rig.site.folder);
    struct error cause = *err;
    if (into || rename(experiment->store.path, kept) == 0)
        error_set(err, "%s. What was recorded is in %s", cause.message, kept);
    free(kept);
}

static int record(const struct settings *settings, const struct experiment_options *options, bool uses_stdout,
                  struct error *err)
{
    struct experiment experiment;
    int status = experiment_run(&experiment, options, err), interruption = experiment.rig.site.interruption;
    if (options->show_progress)
        clear_record_progress();
    print_last_lines(&experiment.rig);
    if (status == 0 || (interruption && experiment_has_results(&experiment))) {
        if (!settings->quiet && !uses_stdout)
            print_ending(&experiment);
        status = present_folders(settings, &experiment, err);
    }
    if (status < 0 && experiment_has_results(&experiment))
        keep_recordings(&experiment, err);
    experiment_close(&experiment);
    return status_after(interruption, status, err);
}

static int run_record(struct settings *settings, const void *own, struct error *err)
{
    variant_list variants = {0};
    struct experiment_options options = record_options(settings, own);
    options.variants = &variants;

    options.show_progress = isatty(STDERR_FILENO) && !settings->quiet ? show_record_progress : NULL;
    bool uses_stdout = false;
    int status = make_variants(&variants, settings, own, err) < 0 ||
                         check_outputs(settings, &options, &uses_stdout, err) < 0
                     ? -1
                     : record(settings, &options, uses_stdout, err);
    variant_list_free(&variants);
    return status;
}

const struct command record_command = {
    "record",
    "start each command until the answer is clear, and compare the starts",
    "  jflame record 'COMMAND'... [OPTION...]\n",
    "  jflame record 'java -jar old.jar' 'java -jar new.jar' --ready http://127.0.0.1:8080/health\n"
    "  jflame record 'java -jar app.jar --server.port={port}' --ready 'tcp:{port}' --cpus 2,1\n",
    .shared = OPTION_GROUPS(&output_group, &result_group, &stack_group, &measure_group, &comparison_group,
                            &title_group, &picture_group, &canvas_group, &general_group),
    .own = OPTION_GROUPS(&starting_group, &record_group),
    .own_size = sizeof(struct record_settings),
    .run = run_record,
};
