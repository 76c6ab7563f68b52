#include "cli/report_steps.h"

#include "base/hash_index.h"
#include "base/json_text.h"
#include "cli/formats.h"
#include "cli/report_pages.h"
#include "diff/history/methods.h"
#include "render/text/json.h"

static uint64_t key_with_span(const struct report_steps *steps, uint64_t key, struct span span)
{
    for (size_t index = span.first; index < span.end; index++)
        if (!steps->history->entries.items[index].error)
            key = hash_pair(key, steps->entries->sources.items[index].key);
    return key_with_text(key, "end");
}

static uint64_t key_of(const struct report_steps *steps, const struct step *step)
{
    return key_with_span(steps, key_with_span(steps, step->kind, step->before), step->after);
}

static int read_entries(struct report_steps *steps, const struct step *step)
{
    if (steps->status < 0 ||
        report_entries_read(steps->entries, steps->history, step->before, steps->err) < 0 ||
        report_entries_read(steps->entries, steps->history, step->after, steps->err) < 0)
        steps->status = -1;
    return steps->status;
}

static int analyse(const struct history *history, const struct step *step, const struct settings *settings,
                   struct catalog *catalog, struct analysis *analysis, struct error *err)
{
    struct side sides[MAX_SIDES];
    int count = history_sides(history, step, sides);
    int status = analysis_run(analysis, settings, catalog, sides, count, err);
    for (int side = 0; side < count; side++)
        side_free(&sides[side]);
    return status;
}

int report_study(struct report_steps *steps, const struct step *step, const struct settings *settings,
                 struct analysis *analysis)
{
    return read_entries(steps, step) < 0
               ? -1
               : analyse(steps->history, step, settings, steps->history->catalog, analysis, steps->err);
}

struct series {
    struct report_steps *steps;
    ARRAY(struct step) list;
};

/* What a step came to. It has names and fonts of its own, so that no other step has a bearing on it. */
struct outcome {
    struct range place; /* in the series */
    json_t *record;     /* of the result, or of why there is none */
    bool is_unchanged;
    struct catalog catalog;
    struct analysis analysis; /* these three are kept only for a picture */
    struct fonts *fonts;
    struct step_files files;
    struct text html, png;
    int status; /* of making those */
    struct error err;
};

static void make_output(struct outcome *outcome, const char *name, struct text *bytes)
{
    FILE *out = memory_require(open_memstream(&bytes->data, &bytes->length));
    struct writing writing = {&outcome->analysis, outcome->fonts, &outcome->err};
    const struct format *format = format_find(name);
    outcome->status = format_prepare(format, &writing) < 0 ? -1 : format_write(out, format, &writing);
    memory_require(!ferror(out) && fclose(out) == 0 ? bytes->data : NULL);
}

static void record_result(struct outcome *outcome, const struct report_steps *steps, struct step step)
{
    struct analysis *analysis = &outcome->analysis;
    const struct result *result = &analysis->study.result;
    outcome->record = step_record(result);
    json_object_set_new(outcome->record, "findings", json_of_findings(analysis->catalog, &result->findings));
    if (step.kind == STEP_ENTRY)
        json_object_set_new(outcome->record, "side", json_of_side(analysis->catalog, result_subject(result)));
    step.verdict = result->verdict;
    outcome->is_unchanged = step.verdict == VERDICT_UNCHANGED;
    outcome->files = step_files_of(steps->history, &step);
    if (!outcome->files.page)
        return;
    outcome->fonts = fonts_copy(steps->fonts);
    make_output(outcome, "html", &outcome->html);
}

static void drop_analysis(struct outcome *outcome)
{
    if (!outcome->analysis.catalog)
        return;
    analysis_free(&outcome->analysis);
    catalog_free_names(&outcome->catalog);
    fonts_close(outcome->fonts);
    outcome->analysis.catalog = NULL;
}

static void clear_outcome(void *item)
{
    struct outcome *outcome = item;
    drop_analysis(outcome);
    json_decref(outcome->record);
    step_files_free(&outcome->files);
    free(outcome->html.data);
    free(outcome->png.data);
    *outcome = (struct outcome){outcome->place};
}

static void work_out(void *context, void *item)
{
    const struct series *series = context;
    const struct report_steps *steps = series->steps;
    struct outcome *outcome = item;
    const struct step *step = &series->list.items[outcome->place.first];
    clear_outcome(outcome);
    outcome->catalog = catalog_borrow(steps->history->catalog);
    if (analyse(steps->history, step, steps->settings, &outcome->catalog, &outcome->analysis, &outcome->err) <
        0) {
        outcome->record = JSON_PACK("{so}", "error", json_of_text(outcome->err.message));
    } else {
        record_result(outcome, steps, *step);
    }
    if (!outcome->files.picture)
        drop_analysis(outcome);
}

/* A picture is drawn only now: a discarded guess needs none, and Cairo's caches are global. */
static bool keep_outcome(void *context, void *item)
{
    const struct series *series = context;
    struct report_steps *steps = series->steps;
    struct outcome *outcome = item;
    if (outcome->status == 0 && outcome->files.picture)
        make_output(outcome, "png", &outcome->png);
    steps->status = outcome->status < 0 ? error_set(steps->err, "%s", outcome->err.message)
                                        : step_files_write(&outcome->files, outcome->html.data, &outcome->png,
                                                           outcome->record, steps->folder, steps->err);
    report_cache_store(steps->cache, key_of(steps, &series->list.items[outcome->place.first]),
                       json_incref(outcome->record));
    return steps->status == 0 && (outcome->is_unchanged || steps->history->baseline);
}

/* Those that will probably be asked for next are taken beside it, up to one that is known or one that
 * changes. */
static void take_steps(struct report_steps *steps, struct step step)
{
    struct series series = {steps};
    do {
        read_entries(steps, &step);
        ARRAY_PUSH(series.list, step);
    } while (history_guess_next(steps->history, &step) &&
             !report_cache_knows(steps->cache, key_of(steps, &step)));
    if (steps->status == 0)
        pipeline_run(&(struct pipeline){&series, sizeof(struct outcome), NULL, work_out, keep_outcome,
                                        clear_outcome, series.list.count, .batch = 1},
                     steps->history->catalog->cores);
    free(series.list.items);
}

static bool can_reuse(struct report_steps *steps, struct step step, json_t *record)
{
    if (json_object_get(record, "error"))
        return true;
    step_restore(&step, record);
    struct step_files files = step_files_of(steps->history, &step);
    int kept = step_files_keep(&files, record, steps->folder, steps->err);
    steps->status = kept < 0 ? -1 : 0;
    step_files_free(&files);
    step_free(&step);
    return kept;
}

static json_t *examine(void *context, const struct step *step, struct error *err)
{
    struct report_steps *steps = context;
    uint64_t key = key_of(steps, step);
    json_t *record = report_cache_find(steps->cache, key);
    if (steps->status == 0 && !report_cache_is_new(steps->cache, key) &&
        !(record && can_reuse(steps, *step, record))) {
        take_steps(steps, *step);
        record = report_cache_find(steps->cache, key);
    }
    const char *reason =
        steps->status < 0 ? steps->err->message : json_string_value(json_object_get(record, "error"));
    if (reason)
        error_set(err, "%s", reason);
    return reason ? NULL : record;
}

static void weigh_entry(void *context, void *item)
{
    const struct series *series = context;
    const struct history *history = series->steps->history;
    size_t entry = series->list.items[((struct range *)item)->first].after.first;
    struct catalog catalog = catalog_borrow(history->catalog);
    struct study study = {0};
    struct error unusable;
    if (study_grow(&study, &catalog, &history->entries.items[entry].side, 1,
                   analysis_options(series->steps->settings), &unusable) == 0)
        methods_weigh(history, entry, &study.tree);
    study_free(&study);
    catalog_free_names(&catalog);
}

static void weigh(void *context)
{
    struct report_steps *steps = context;
    struct history *history = steps->history;
    struct series series = {steps};
    for (size_t index = 0; index < history->entries.count; index++) {
        struct history_entry *entry = &history->entries.items[index];
        if (entry->error ||
            !methods_unweighed(history, index)) /* as yet it has no weights, so any method counts */

            continue;
        uint64_t key = key_with_text(steps->entries->sources.items[index].key, "weights");
        if (!(entry->weights = report_cache_find(steps->cache, key)))
            entry->weights = report_cache_store(steps->cache, key, JSON_PACK("{}"));
        struct step alone = {STEP_CHECK, .after = span_of_one(index)};
        if (methods_unweighed(history, index) && read_entries(steps, &alone) == 0)
            ARRAY_PUSH(series.list, alone);
    }
    pipeline_run(&(struct pipeline){&series, sizeof(struct range), .work = weigh_entry,
                                    .count = series.list.count, .batch = 1},
                 history->catalog->cores);
    free(series.list.items);
}

struct examiner report_examiner(struct report_steps *steps)
{
    return (struct examiner){steps, examine, weigh};
}
