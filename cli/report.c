#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/places.h"
#include "cli/report_entries.h"
#include "cli/report_folder.h"
#include "diff/history/headlines.h"
#include "render/picture/png.h"
#include "render/report/report_data.h"
#include "render/report/report_page.h"
#include "render/report/report_table.h"
#include "render/report/trend.h"
#include "render/text/terminal.h"

struct report_settings {
    const char *baseline;
};

struct report {
    const struct settings *settings;
    struct settings unlimited; /* the same without the limits, which are for the latest entry alone */
    struct inputs inputs;
    struct history history;
    struct fonts *fonts;
    struct report_folder folder;
    struct analysis latest;
    const struct result *result; /* the latest entry's; NULL if it is damaged */
    struct error *err;
};

static int close_file(struct report *report, FILE *out, int status)
{
    return finish_output(out, ARRAY_LAST(report->folder.staging.files).path, status, report->err);
}

static int write_step_file(struct report *report, struct analysis *analysis, const char *format,
                           const char *name)
{
    FILE *out = report_folder_open(&report->folder, name, report->err);
    return out ? close_file(report, out,
                            outputs_write_format(out, format, analysis, report->fonts, report->err))
               : -1;
}

/* Keeping every step's tree would take far more memory than comparing the few that get a page again. */
static int write_step(struct report *report, struct step *step, const char *prefix, struct analysis *analysis,
                      const struct settings *settings)
{
    struct side sides[MAX_SIDES];
    int count = history_sides(&report->history, step, sides);
    int status = analysis_run(analysis, settings, &report->inputs.catalog, sides, count, report->err);
    for (int side = 0; side < count; side++)
        side_free(&sides[side]);
    const char *label = report->history.entries.items[step->after.end - 1].side.label;
    step->page = report_folder_name(&report->folder, prefix, label, "html");
    step->picture = report_folder_name(&report->folder, prefix, label, "png");
    if (status < 0 || write_step_file(report, analysis, "html", step->page) < 0)
        return -1;
    return write_step_file(report, analysis, "png", step->picture);
}

static int write_earlier_step(struct report *report, struct step *step, const char *prefix)
{
    struct analysis analysis;
    int status = write_step(report, step, prefix, &analysis, &report->unlimited);
    analysis_free(&analysis);
    return status;
}

static int write_steps(struct report *report)
{
    struct history_entry *latest = &ARRAY_LAST(report->history.entries);
    if (!latest->error && write_step(report, &latest->step, "entry", &report->latest, report->settings) < 0)
        return -1;
    report->result = latest->error ? NULL : &report->latest.study.result;
    ARRAY_EACH (entry, report->history.entries)
        if (entry != latest && entry_changed(entry) && write_earlier_step(report, &entry->step, "entry") < 0)
            return -1;
    ARRAY_EACH (drift, report->history.drifts)
        if (write_earlier_step(report, drift, "drift") < 0)
            return -1;
    return 0;
}

static int write_trend(FILE *out, struct report *report)
{
    const struct settings *settings = report->settings;
    struct picture picture = trend_lay_out(&report->history, settings->picture.theme, settings->picture.width,
                                           true, report->fonts);
    int status =
        png_write(out, &picture, report->fonts, settings->scale, report->inputs.catalog.cores, report->err);
    picture_free(&picture);
    return status;
}

static int write_index(FILE *out, struct report *report)
{
    report_write_page(out, &report->history, report->result, report->settings->theme, report->fonts);
    return 0;
}

static int write_summary(FILE *out, struct report *report)
{
    const char *image = report->settings->image_url;
    report_write_markdown(out, &report->history, report->result, image ? image : REPORT_TREND);
    return 0;
}

static int write_json(FILE *out, struct report *report)
{
    report_write_json(out, &report->history, report->result, &report->folder.files);
    return 0;
}

static int write_files(struct report *report)
{
    /* The JSON comes last, since it lists the others. */
    static const struct {
        const char *name;
        int (*write)(FILE *out, struct report *report);
    } files[] = {{REPORT_TREND, write_trend},
                 {REPORT_INDEX, write_index},
                 {REPORT_SUMMARY, write_summary},
                 {REPORT_JSON, write_json}};
    int status = write_steps(report);
    for (size_t i = 0; i < COUNT_OF(files) && status == 0; i++) {
        FILE *out = report_folder_open(&report->folder, files[i].name, report->err);
        status = out ? close_file(report, out, files[i].write(out, report)) : -1;
    }
    return status;
}

static void print_summary(const struct report *report)
{
    enum { MOST_ROWS = 20 };
    char *headline = history_headline(&report->history), *place = text_printable(report->folder.path);
    terminal_write_verdict(stdout, report->result, headline, stdout_takes_color());
    ARRAY_EACH (drift, report->history.drifts) {
        char *line = drift_headline(&report->history, drift);
        printf("- %s\n", line);
        free(line);
    }
    struct table table = report_table(&report->history, MOST_ROWS);
    terminal_write_table(stdout, &table, stdout_takes_color());
    printf("\nWrote %s/" REPORT_INDEX "\n", place);
    string_list_free(&table.cells);
    free(headline);
    free(place);
}

static int conclude(const struct report *report)
{
    int status = report->result ? (int)report_limits(report->result, report->settings->quiet) : EXIT_DONE;
    ARRAY_EACH (entry, report->history.entries) {
        if (entry->error) {
            print_diagnostic(entry->error);
            status = EXIT_BAD_INPUT;
        }
    }
    /* It fails the command, but has not cost the night its report. */
    if (report->result && report->result->limit_error)
        return error_set(report->err, "%s", report->result->limit_error);
    if (report->settings->result.limits.count && report->result && !report->result->is_diff)
        return error_set(
            report->err,
            "--fail-over: the latest entry is a baseline, so there is nothing to judge it against yet");
    return status;
}

static int make_report(struct report *report, const char *input, const char *output)
{
    const struct settings *settings = report->settings;
    struct error *err = report->err;
    if (read_entries(&report->history, &report->inputs, input, output, &settings->read, err) < 0 ||
        history_judge(&report->history, analysis_options(&report->unlimited), err) < 0 ||
        !(report->fonts = fonts_open(settings->font, err)))
        return -1;
    int status = report_folder_begin(&report->folder, output, err);
    if (report_folder_finish(&report->folder, status == 0 ? write_files(report) : status, err) < 0)
        return -1;
    if (!settings->quiet)
        print_summary(report);
    return conclude(report);
}

static int run_report(struct settings *settings, const void *own_settings, struct error *err)
{
    const struct report_settings *own = own_settings;
    if (settings->arguments.count != 1 || settings->outputs.count != 1 ||
        strcmp(settings->outputs.items[0], "-") == 0)
        return error_set(
            err, "report needs one folder of entries and one to write to: jflame report DIR -o OUTDIR");
    if (is_same_file(settings->arguments.items[0], settings->outputs.items[0]))
        return error_set(err, "%s holds the entries; write the report to another folder",
                         settings->outputs.items[0]);
    struct report report = {.settings = settings, .unlimited = *settings, .err = err};
    report.unlimited.result.limits = (limit_list){0};
    inputs_init(&report.inputs, settings);
    report.history = (struct history){.catalog = &report.inputs.catalog, .baseline = own->baseline};
    int status = make_report(&report, settings->arguments.items[0], settings->outputs.items[0]);
    analysis_free(&report.latest);
    fonts_close(report.fonts);
    history_free(&report.history);
    inputs_free(&report.inputs);
    return status;
}

static const struct option_row own_rows[] = {
    {"baseline", 0, "NAME", "compare every entry with this one", AS_ARGUMENT(report_settings, baseline)},
};
static const struct option_group own_group = OPTION_GROUP("Only for report", own_rows);

const struct command report_command = {
    "report",
    "follow many sides in order: nights, or amounts of warm-up",
    "  jflame report DIR -o OUTDIR [OPTION...]\n",
    "  jflame report nights/ -o report/ --fail-over 5%\n",
    .shared = OPTION_GROUPS(&output_group, READING_GROUPS, &comparison_group, &picture_group, &general_group),
    .own = OPTION_GROUPS(&own_group),
    .own_size = sizeof(struct report_settings),
    .run = run_report,
};
