#include "render/text/tuning.h"

#include "base/json_text.h"
#include "diff/words/figures.h"
#include "diff/words/tuning.h"
#include "render/text/json.h"
#include "render/text/json_facts.h"
#include "render/text/markdown.h"
#include "render/text/markdown_text.h"
#include "render/text/terminal.h"

static struct table table_of_remedies(const struct tuning *tuning)
{
    static const char *const headings[] = {"Remedy", "change", "95% interval", "starts", ""};
    struct table table = {COUNT_OF(headings), .ends_in_words = true};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add_cell(&table, headings[i]);
    ARRAY_EACH (remedy, tuning->remedies) {
        bool is_measured = remedy_verdict(remedy) != VERDICT_NONE;
        table_add_cell(&table, remedy->name);
        ARRAY_PUSH(table.cells, is_measured ? remedy_change_in_words(remedy) : memory_copy_string(""));
        ARRAY_PUSH(table.cells, is_measured ? remedy_interval_in_words(remedy) : memory_copy_string(""));
        table_add_cell(&table, is_measured ? plain_number((double)remedy->starts).text : "");
        ARRAY_PUSH(table.cells, remedy_in_brief(remedy));
    }
    return table;
}

static table_list make_tables(const struct tuning *tuning)
{
    struct table flags = {2, .ends_in_words = true};
    table_add_cell(&flags, "Flags");
    table_add_cell(&flags, "");
    ARRAY_EACH (remedy, tuning->remedies) {
        if (remedy->flags.count && remedy->kind != REMEDY_COMBINED) {
            table_add_cell(&flags, remedy->name);
            ARRAY_PUSH(flags.cells, remedy_flags_in_words(tuning, remedy, false));
        }
    }
    table_list tables = {0};
    table_finish(&tables, table_of_remedies(tuning));
    table_finish(&tables, flags);
    return tables;
}

/* Text and Markdown say the same, in the same order. */
struct summary {
    char *headline, *description, *flags[MOST_OFFERS];
    struct offer offers[MOST_OFFERS];
    size_t offer_count;
    table_list tables;
    string_list notes;
};

static struct summary summarize(const struct tuning *tuning, bool with_folder)
{
    struct summary summary = {tuning_headline(tuning), tuning_description(tuning),
                              .tables = make_tables(tuning), .notes = tuning_notes(tuning)};
    summary.offer_count = tuning_offers(tuning, summary.offers);
    for (size_t i = 0; i < summary.offer_count; i++)
        summary.flags[i] = remedy_flags_in_words(tuning, summary.offers[i].remedy, with_folder);
    return summary;
}

static void summary_free(struct summary *summary)
{
    for (size_t i = 0; i < MOST_OFFERS; i++) {
        free(summary->offers[i].sentence);
        free(summary->flags[i]);
    }
    free(summary->headline);
    free(summary->description);
    tables_free(&summary->tables);
    string_list_free(&summary->notes);
}

void tuning_write_text(FILE *out, const struct tuning *tuning, bool color)
{
    struct summary summary = summarize(tuning, true);
    terminal_write_verdict(out, NULL, summary.headline, color);
    for (size_t i = 0; i < summary.offer_count; i++)
        fprintf(out, "\n%s\n    %s\n", summary.offers[i].sentence, summary.flags[i]);
    fprintf(out, "\n%s\n", summary.description);
    ARRAY_EACH (table, summary.tables)
        terminal_write_table(out, table, color);
    ARRAY_EACH (note, summary.notes)
        fprintf(out, "%s- %s\n", note == summary.notes.items ? "\n" : "", *note);
    summary_free(&summary);
}

void tuning_write_markdown(FILE *out, const struct tuning *tuning, const char *image)
{
    struct summary summary = summarize(tuning, false);
    fputs("### ", out);
    markdown_text(out, summary.headline, false);
    fputc('\n', out);
    for (size_t i = 0; i < summary.offer_count; i++) {
        fprintf(out, "\n%s ", summary.offers[i].sentence);
        markdown_code(out, summary.flags[i], false);
        fputc('\n', out);
    }
    if (image)
        markdown_image(out, "Remedies by time to Ready", image);
    fputs("\n<sub>", out);
    markdown_text(out, summary.description, false);
    fputs("</sub>\n", out);
    ARRAY_EACH (table, summary.tables)
        markdown_write_table(out, table);
    ARRAY_EACH (note, summary.notes) {
        fputs(note == summary.notes.items ? "\n- " : "- ", out);
        markdown_text(out, *note, false);
        fputc('\n', out);
    }
    summary_free(&summary);
}

static json_t *json_of_texts(const string_list *texts)
{
    json_t *array = JSON_PACK("[]");
    ARRAY_EACH (text, *texts)
        json_array_append_new(array, json_of_text(*text));
    return array;
}

static json_t *json_of_remedy(const struct remedy *remedy)
{
    enum verdict verdict = remedy_verdict(remedy);
    bool is_measured = verdict != VERDICT_NONE;
    string_list costs = remedy_cost_words(remedy);
    json_t *object = JSON_PACK(
        "{ss so ss so sI sb so}", "name", remedy->name, "flags", json_of_texts(&remedy->flags), "verdict",
        is_measured ? verdict_keys[verdict] : "failed", "ready",
        is_measured ? json_of_ready(&remedy->ready) : json_null(), "starts", (json_int_t)remedy->starts,
        "confirmed", remedy->is_confirmed && is_measured, "costs", json_of_texts(&costs));
    if (!is_measured)
        json_object_set_new(object, "failure", json_string(remedy_standing(remedy)));
    else if (remedy->memory_before && remedy->memory_after)
        json_object_set_new(object, "resident_bytes",
                            JSON_PACK("{sI sI}", "before", (json_int_t)remedy->memory_before, "after",
                                      (json_int_t)remedy->memory_after));
    string_list_free(&costs);
    return object;
}

void tuning_write_json(FILE *out, const struct tuning *tuning)
{
    const struct remedy *best = tuning_best(tuning, 0);
    json_t *remedies = JSON_PACK("[]"), *omissions = JSON_PACK("[]");
    ARRAY_EACH (remedy, tuning->remedies)
        json_array_append_new(remedies, json_of_remedy(remedy));
    ARRAY_EACH (omission, tuning->omissions)
        json_array_append_new(omissions,
                              JSON_PACK("{ss ss}", "name", omission->name, "reason", omission->reason));
    char *headline = tuning_headline(tuning);
    json_write(out,
               JSON_PACK("{si ss ss ss? sf so so so so so sI}", "schema", JSON_SCHEMA, "headline", headline,
                         "label", tuning->label, "jdk", tuning->jdk, "ready_seconds", tuning->seconds,
                         "flags", json_of_texts(best ? &best->flags : &(string_list){0}), "remedies",
                         remedies, "not_tried", omissions, "archive", json_of_text(tuning->archive),
                         "training", json_of_texts(&tuning->training), "starts", (json_int_t)tuning->starts));
    free(headline);
}
