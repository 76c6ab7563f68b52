#include "render/report/report_data.h"

#include "diff/history/headlines.h"
#include "diff/history/methods.h"
#include "diff/history/regressions.h"
#include "render/report/report_table.h"
#include "render/text/json.h"
#include "render/text/markdown.h"
#include "render/text/markdown_text.h"

static json_t *json_of_span(const struct history *history, struct span span)
{
    json_t *names = JSON_PACK("[]");
    for (size_t i = span.first; i < span.end; i++)
        if (!history->entries.items[i].error)
            json_array_append_new(names, json_string(history->entries.items[i].side.label));
    return names;
}

static json_t *json_of_step(const struct history *history, const struct step *step)
{
    return JSON_PACK("{ss so sO ss* ss* sO*}", "headline", step->headline, "compared_with",
                     json_of_span(history, step->before), "findings",
                     json_object_get(step->record, "findings"), "page", step_text(step, "page"), "picture",
                     step_text(step, "picture"), "side", json_object_get(step->record, "side"));
}

static json_t *json_of_entry(const struct history *history, const struct history_entry *entry)
{
    json_t *object = JSON_PACK("{ss ss}", "name", entry->side.label, "verdict", history_verdict_key(entry));
    if (entry->error) {
        json_object_update_new(
            object, JSON_PACK("{ss s[] ss}", "error", entry->error, "findings", "page", entry->page));
    } else {
        char *headline = entry_headline(entry);
        json_object_update_new(object, json_of_step(history, &entry->step));
        json_object_update_new(
            object, JSON_PACK("{ss ss*}", "headline", headline, "setup_change", entry->setup_change));
        free(headline);
    }
    return object;
}

static json_t *json_of_regressions(const struct history *history)
{
    static const char *const standings[] = {
        [REGRESSION_OPEN] = "open", [REGRESSION_FIXED] = "fixed", [REGRESSION_LOST] = "lost"};
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (regression, history->regressions)
        json_array_append_new(
            array,
            JSON_PACK("{ss ss ss? ss? sb ss ss}", "status", standings[regression->standing], "since",
                      history_label(history, regression_start(regression)), "until",
                      regression->standing == REGRESSION_OPEN ? NULL
                                                              : history_label(history, regression->ended),
                      "cause", regression->cause ? regression->cause->name : NULL, "drift",
                      regression->step->kind == STEP_DRIFT, "headline", regression->step->headline, "page",
                      step_text(regression->step, "page")));
    return array;
}

static json_t *json_of_methods(const struct history *history)
{
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (method, history->methods) {
        json_t *weights = JSON_PACK("[]");
        double weight;
        ARRAY_EACH (entry, history->entries)
            json_array_append_new(weights,
                                  method_weight(entry, method, &weight) ? json_real(weight) : json_null());
        json_array_append_new(array, JSON_PACK("{ss ss so}", "name", method->cause->name, "measure",
                                               method->cause->measure, "weights", weights));
    }
    return array;
}

static json_t *json_of_warm_up(const struct history *history)
{
    static const char *const outcomes[] = {[LEVELLING_NO_GAIN] = "no-gain",
                                           [LEVELLING_FOUND] = "level",
                                           [LEVELLING_NOT_YET] = "still-gaining",
                                           [LEVELLING_UNCLEAR] = "unclear"};
    const struct warm_up *warm_up = &history->warm_up;
    return warm_up->levelling
               ? JSON_PACK("{ss ss?}", "outcome", outcomes[warm_up->levelling], "levels_off_at",
                           warm_up->levelling == LEVELLING_FOUND ? history_label(history, warm_up->level)
                                                                 : NULL)
               : NULL;
}

void report_write_json(FILE *out, const struct history *history, const struct result *latest,
                       const string_list *files)
{
    json_t *entries = JSON_PACK("[]"), *drifts = JSON_PACK("[]"), *names = JSON_PACK("[]");
    ARRAY_EACH (entry, history->entries)
        json_array_append_new(entries, json_of_entry(history, entry));
    ARRAY_EACH (drift, history->drifts) {
        json_t *object = JSON_PACK("{ss so}", "verdict", verdict_keys[drift->verdict], "entries",
                                   json_of_span(history, drift->after));
        json_object_update_new(object, json_of_step(history, drift));
        json_array_append_new(drifts, object);
    }
    ARRAY_EACH (file, *files)
        json_array_append_new(names, json_string(*file));
    char *headline = history_headline(history);
    json_write(out,
               JSON_PACK("{si ss so so* so so so so so}", "schema", JSON_SCHEMA, "headline", headline,
                         "regressions", json_of_regressions(history), "warm_up", json_of_warm_up(history),
                         "entries", entries, "drifts", drifts, "methods", json_of_methods(history), "limits",
                         latest ? json_of_limits(latest) : JSON_PACK("[]"), "files", names));
    free(headline);
}

void report_write_markdown(FILE *out, const struct history *history, const struct result *latest,
                           const char *image)
{
    enum { MOST_ROWS = 10 };
    char *headline = history_headline(history), *description = history_description(history);
    fputs("<!-- jflame report -->\n### ", out);
    markdown_text(out, headline, false);
    fputc('\n', out);
    if (latest) {
        markdown_write_notes(out, latest, true);
        markdown_write_findings(out, latest);
    }
    string_list lines = history_in_brief(history);
    fputs(lines.count ? "\n" : "", out);
    ARRAY_EACH (line, lines) {
        fputs("- ", out);
        markdown_text(out, *line, false);
        fputc('\n', out);
    }
    string_list_free(&lines);
    if (*image)
        markdown_image(out, "Trend", image);
    struct table table = report_table(history, MOST_ROWS);
    markdown_write_table(out, &table);
    fputs("\n<sub>", out);
    markdown_text(out, description, false);
    fputs("</sub>\n", out);
    string_list_free(&table.cells);
    free(headline);
    free(description);
}
