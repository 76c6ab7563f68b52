#include "cli/report_steps.h"

#include "base/hash_index.h"
#include "cli/outputs.h"
#include "diff/history/methods.h"
#include "render/report/entry_page.h"
#include "render/text/json.h"

/* The files that a step needs. Its strings are its own, and NULL for what it does not need. */
struct step_files {
    char *page, *links, *picture;
};

static uint64_t key_with_span(const struct report_steps *steps, uint64_t key, struct span span)
{
    for (size_t index = span.first; index < span.end; index++)
        if (!steps->history->entries.items[index].error)
            key = hash_pair(key, steps->entries->sources.items[index].key);
    return key_with_text(key, "end");
}

int report_study(struct report_steps *steps, const struct step *step, const struct settings *settings,
                 struct analysis *analysis, struct error *err)
{
    *analysis = (struct analysis){0};
    if (steps->status < 0 ||
        report_entries_read(steps->entries, steps->history, step->before, steps->err) < 0 ||
        report_entries_read(steps->entries, steps->history, step->after, steps->err) < 0) {
        *err = *steps->err;
        return steps->status = -1;
    }
    struct side sides[MAX_SIDES];
    int count = history_sides(steps->history, step, sides);
    int status = analysis_run(analysis, settings, steps->history->catalog, sides, count, err);
    for (int side = 0; side < count; side++)
        side_free(&sides[side]);
    return status;
}

/* A picture costs several pages' time, so only a change and the latest entry get one. */
static struct step_files files_of(struct report_steps *steps, const struct step *step, json_t *record)
{
    struct step taken = *step;
    step_restore(&taken, record);
    const struct history *history = steps->history;
    size_t index = step->after.end - 1;
    bool changed = step_changed(&taken);
    step_free(&taken);
    if (step->kind == STEP_CHECK || (step->kind == STEP_DRIFT && !changed))
        return (struct step_files){0};
    char *page = step->kind == STEP_ENTRY
                     ? memory_copy_string(history->entries.items[index].page)
                     : text_format("drift-%s", strchr(history->entries.items[index].page, '-') + 1);
    char *picture = changed || step->after.end == history->entries.count
                        ? text_format("%.*s.png", (int)(strrchr(page, '.') - page), page)
                        : NULL;
    return (struct step_files){page, entry_links(history, step), picture};
}

static void files_free(struct step_files *files)
{
    free(files->page);
    free(files->links);
    free(files->picture);
}

static void note_files(json_t *record, const struct step_files *files)
{
    json_object_update_new(record, JSON_PACK("{ss? ss? ss?}", "page", files->page, "links", files->links,
                                             "picture", files->picture));
}

static bool has_noted(const json_t *record, const char *key, const char *text)
{
    const char *noted = json_string_value(json_object_get(record, key));
    return noted && strcmp(noted, text) == 0;
}

static int write_page(struct report_steps *steps, const struct step_files *files, const char *html)
{
    FILE *out = report_folder_open(steps->folder, files->page, steps->err);
    if (out)
        entry_page_write(out, html, files->links);
    return out ? report_folder_close(steps->folder, out, 0, steps->err) : -1;
}

/* False if a file is missing. The night before a new one only gains a link. */
static bool keep_files(struct report_steps *steps, const struct step_files *files, const json_t *record)
{
    struct report_folder *folder = steps->folder;
    if (!files->page)
        return true;
    if (!has_noted(record, "page", files->page) || !report_folder_holds(folder, files->page) ||
        (files->picture &&
         !(has_noted(record, "picture", files->picture) && report_folder_holds(folder, files->picture))))
        return false;
    if (has_noted(record, "links", files->links)) {
        report_folder_keep(folder, files->page);
    } else {
        char *html = report_file_text(folder->path, files->page);
        if (!html)
            return false;
        steps->status = write_page(steps, files, html);
        free(html);
    }
    if (files->picture)
        report_folder_keep(folder, files->picture);
    return true;
}

static int write_files(struct report_steps *steps, const struct step_files *files, struct analysis *analysis)
{
    char *html = NULL;
    size_t size;
    FILE *out = memory_require(open_memstream(&html, &size));
    int status = outputs_write_format(out, "html", analysis, steps->fonts, steps->err);
    fclose(out);
    status = status < 0 ? -1 : write_page(steps, files, html);
    free(html);
    if (status < 0 || !files->picture)
        return status;
    out = report_folder_open(steps->folder, files->picture, steps->err);
    return out ? report_folder_close(steps->folder, out,
                                     outputs_write_format(out, "png", analysis, steps->fonts, steps->err),
                                     steps->err)
               : -1;
}

/* A new record, of the result or of why there is none. */
static json_t *take_step(struct report_steps *steps, const struct step *step)
{
    struct analysis analysis;
    struct error unlike;
    json_t *record;
    if (report_study(steps, step, steps->settings, &analysis, &unlike) < 0) {
        char *reason = text_printable(unlike.message);
        record = JSON_PACK("{ss}", "error", reason);
        free(reason);
    } else {
        const struct result *result = &analysis.study.result;
        record = step_record(result);
        json_object_set_new(record, "findings", json_of_findings(analysis.catalog, &result->findings));
        if (step->kind == STEP_ENTRY)
            json_object_set_new(record, "side", json_of_side(analysis.catalog, result_subject(result)));
        struct step_files files = files_of(steps, step, record);
        steps->status = files.page ? write_files(steps, &files, &analysis) : 0;
        note_files(record, &files);
        files_free(&files);
    }
    analysis_free(&analysis);
    return record;
}

static bool can_reuse(struct report_steps *steps, const struct step *step, json_t *record)
{
    if (json_object_get(record, "error"))
        return true;
    struct step_files files = files_of(steps, step, record);
    bool kept = keep_files(steps, &files, record);
    note_files(record, &files);
    files_free(&files);
    return kept;
}

static json_t *examine(void *context, const struct step *step, struct error *err)
{
    struct report_steps *steps = context;
    uint64_t key = key_with_span(steps, key_with_span(steps, step->kind, step->before), step->after);
    json_t *record = steps->status < 0 ? NULL : report_cache_find(steps->cache, key);
    if (steps->status == 0 && !(record && can_reuse(steps, step, record)))
        record = report_cache_store(steps->cache, key, take_step(steps, step));
    const char *reason =
        steps->status < 0 ? steps->err->message : json_string_value(json_object_get(record, "error"));
    if (reason)
        error_set(err, "%s", reason);
    return reason ? NULL : record;
}

static json_t *weigh(void *context, size_t entry, const method_list *methods)
{
    struct report_steps *steps = context;
    uint64_t key = key_with_text(steps->entries->sources.items[entry].key, "weights");
    json_t *weights = report_cache_find(steps->cache, key);
    weights = weights ? weights : report_cache_store(steps->cache, key, JSON_PACK("{}"));
    if (methods_unweighed(methods, weights)) {
        struct analysis analysis;
        struct error unusable;
        if (report_study(steps, &(struct step){STEP_CHECK, .after = span_of_one(entry)}, steps->settings,
                         &analysis, &unusable) == 0)
            methods_weigh(methods, &analysis.study.tree, weights);
        analysis_free(&analysis);
    }
    return weights;
}

struct examiner report_examiner(struct report_steps *steps)
{
    return (struct examiner){steps, examine, weigh};
}
