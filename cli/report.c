#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/places.h"
#include "cli/report_steps.h"
#include "diff/history/follow.h"
#include "diff/history/headlines.h"
#include "render/picture/png.h"
#include "render/report/entry_page.h"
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
    struct settings unlimited; /* the same without the limits, which the cache must not hold */
    struct report_cache cache;
    struct report_entries entries;
    struct history history;
    struct fonts *fonts;
    struct report_folder folder;
    struct analysis latest;
    const struct result *result; /* the latest entry's, with the limits; NULL if it is damaged */
    enum exit_status earlier;    /* the worst that the limits say of an experiment's other sides */
    struct error *err;
};

static enum exit_status worse(enum exit_status a, enum exit_status b)
{
    static const int ranks[] = {[EXIT_IN_DOUBT] = 1, [EXIT_OVER_LIMIT] = 2, [EXIT_BAD_INPUT] = 3};
    return ranks[a] > ranks[b] ? a : b;
}

static void complain_of(const struct history_entry *entry, const char *complaint)
{
    char *line = text_format("%s: %s", entry->side.label, complaint);
    print_diagnostic(line);
    free(line);
}

/* Unlike a night, a side of an experiment had no earlier chance to fail. */
static int judge_earlier_side(struct report *report, struct report_steps *steps,
                              const struct history_entry *entry)
{
    struct analysis analysis = {0};
    const struct result *result = &analysis.study.result;
    int status = report_study(steps, &entry->step, report->settings, &analysis);
    ARRAY_EACH (outcome, result->limits)
        if (outcome->standing >= LIMIT_IN_DOUBT)
            complain_of(entry, outcome->text);
    if (result->limit_error)
        complain_of(entry, result->limit_error);
    report->earlier =
        worse(report->earlier, result->limit_error ? EXIT_BAD_INPUT : report_limits(result, false));
    analysis_free(&analysis);
    return status;
}

static int take_steps(struct report *report)
{
    struct history *history = &report->history;
    struct intern names;
    intern_init(&names);
    ARRAY_EACH (entry, history->entries)
        entry->page = report_page_name(&names, entry->side.label);
    intern_free(&names);

    struct report_steps steps = {&report->unlimited, history,       &report->entries,  &report->cache,
                                 &report->folder,    report->fonts, .err = report->err};
    struct error unusable;
    history->examiner = report_examiner(&steps);
    int status = history_follow(history, &unusable);
    history->examiner = (struct examiner){0};
    if (steps.status < 0)
        return -1;
    if (status < 0)
        return error_set(report->err, "%s", unusable.message);
    const struct history_entry *latest = &ARRAY_LAST(history->entries);
    for (const struct history_entry *entry = history->entries.items; entry < latest; entry++)
        if (report->entries.are_sides && report->settings->result.limits.count && !entry->error &&
            judge_earlier_side(report, &steps, entry) < 0)
            return -1;
    report->result = latest->error ? NULL : &report->latest.study.result;
    return latest->error ? 0 : report_study(&steps, &latest->step, report->settings, &report->latest);
}

static int write_damaged_pages(struct report *report)
{
    for (size_t index = 0; index < report->history.entries.count; index++) {
        const struct history_entry *entry = &report->history.entries.items[index];
        if (!entry->error)
            continue;
        FILE *out = report_folder_open(&report->folder, entry->page, report->err);
        if (out)
            entry_page_write_damaged(out, &report->history, index, report->settings->theme);
        if (!out || report_folder_close(&report->folder, out, 0, report->err) < 0)
            return -1;
    }
    return 0;
}

static int write_trend(FILE *out, struct report *report)
{
    const struct settings *settings = report->settings;
    enum { MOST_METHODS = 3 }; /* the picture is for chat; the index has more */
    struct trend_options options = {settings->picture.theme, settings->picture.width, true, SIZE_MAX,
                                    report->history.warm_up.levelling ? 0 : MOST_METHODS};
    struct picture picture = trend_lay_out(&report->history, &options, report->fonts);
    int status =
        png_write(out, &picture, report->fonts, settings->scale, report->history.catalog->cores, report->err);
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

static int write_cache(FILE *out, struct report *report)
{
    report_cache_write(out, &report->cache);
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
                 {REPORT_CACHE, write_cache},
                 {REPORT_JSON, write_json}};
    int status = take_steps(report) < 0 ? -1 : write_damaged_pages(report);
    for (size_t i = 0; i < COUNT_OF(files) && status == 0; i++) {
        FILE *out = report_folder_open(&report->folder, files[i].name, report->err);
        status =
            out ? report_folder_close(&report->folder, out, files[i].write(out, report), report->err) : -1;
    }
    return status;
}

static void print_summary(const struct report *report)
{
    enum { MOST_ROWS = 20 };
    char *headline = history_headline(&report->history), *place = text_printable(report->folder.path);
    terminal_write_verdict(stdout, report->result, headline, stdout_takes_color());
    string_list lines = history_in_brief(&report->history);
    ARRAY_EACH (line, lines)
        printf("- %s\n", *line);
    string_list_free(&lines);
    struct table table = report_table(&report->history, MOST_ROWS);
    terminal_write_table(stdout, &table, stdout_takes_color());
    printf("\nWrote %s/" REPORT_INDEX "\n", place);
    string_list_free(&table.cells);
    free(headline);
    free(place);
}

static int conclude(const struct report *report)
{
    int status = worse(report->earlier,
                       report->result ? report_limits(report->result, report->settings->quiet) : EXIT_DONE);
    ARRAY_EACH (entry, report->history.entries) {
        if (entry->error) {
            print_diagnostic(entry->error);
            status = EXIT_BAD_INPUT;
        }
    }
    if (report->entries.misplaced) {
        error_set(
            report->err,
            "%s has no date or number, so it was put before the others and may not be judged as the latest; "
            "rename it, or name it with --baseline",
            report->entries.misplaced);
        if (report->settings->result.limits.count && status == EXIT_DONE)
            return -1;
        print_diagnostic(report->err->message);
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

static int make_report(struct report *report, const char *output)
{
    const struct settings *settings = report->settings;
    struct error *err = report->err;
    report_cache_open(&report->cache, output, settings);
    if (report_entries_list(&report->entries, &report->history, output, &report->cache, err) < 0 ||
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
    report.entries.options = &settings->read;
    inputs_init(&report.entries.inputs, settings);
    report.history = (struct history){.catalog = &report.entries.inputs.catalog,
                                      .folder = settings->arguments.items[0],
                                      .baseline = own->baseline};
    int status = make_report(&report, settings->outputs.items[0]);
    analysis_free(&report.latest);
    fonts_close(report.fonts);
    history_free(&report.history);
    report_cache_close(&report.cache);
    report_entries_free(&report.entries);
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
    .shared = OPTION_GROUPS(&output_group, READING_GROUPS, &comparison_group, &picture_group, &canvas_group,
                            &general_group),
    .own = OPTION_GROUPS(&own_group),
    .own_size = sizeof(struct report_settings),
    .run = run_report,
};
