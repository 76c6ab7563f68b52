#include "render/report/report_data.h"

#include "diff/history/headlines.h"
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
    return JSON_PACK("{ss so so ss* ss*}", "headline", step->headline, "compared_with",
                     json_of_span(history, step->before), "findings",
                     json_of_findings(history->catalog, &step->findings), "page", step->page, "picture",
                     step->picture);
}

static json_t *json_of_entry(const struct history *history, const struct history_entry *entry)
{
    json_t *object = JSON_PACK("{ss ss}", "name", entry->side.label, "verdict", history_verdict_key(entry));
    if (entry->error) {
        json_object_update_new(object, JSON_PACK("{ss s[]}", "error", entry->error, "findings"));
    } else {
        json_object_update_new(object, json_of_step(history, &entry->step));
        json_object_set_new(object, "side", json_of_side(history->catalog, &entry->summary));
    }
    return object;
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
    json_write(out, JSON_PACK("{si so so so so}", "schema", JSON_SCHEMA, "entries", entries, "drifts", drifts,
                              "limits", latest ? json_of_limits(latest) : JSON_PACK("[]"), "files", names));
}

void report_write_markdown(FILE *out, const struct history *history, const struct result *latest,
                           const char *image)
{
    enum { MOST_ROWS = 10, MOST_DRIFTS = 2 };
    char *headline = history_headline(history), *description = history_description(history);
    fputs("<!-- jflame report -->\n### ", out);
    markdown_text(out, headline, false);
    fputc('\n', out);
    if (latest) {
        markdown_write_notes(out, latest, true);
        markdown_write_findings(out, latest);
    }
    fputs(history->drifts.count ? "\n" : "", out);
    for (size_t i = history->drifts.count, shown = 0; i-- > 0 && shown < MOST_DRIFTS; shown++) {
        char *line = drift_headline(history, &history->drifts.items[i]);
        fputs("- ", out);
        markdown_text(out, line, false);
        fputc('\n', out);
        free(line);
    }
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
