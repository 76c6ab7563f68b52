#include "render/text/markdown.h"

#include "diff/words/sides.h"
#include "render/text/markdown_text.h"

/* With the bounds of markdown_text.h, these keep a comment within GitHub's 65,536 characters. */
enum { MOST_FINDINGS = 8, MOST_NOTES = 8 };

void markdown_write_notes(FILE *out, const struct result *result, bool leading)
{
    int count = 0;
    ARRAY_EACH (note, result->notes) {
        if (note->leads != leading || count == MOST_NOTES)
            continue;
        bool alarms = strcmp(note->id, "limit-exceeded") == 0;
        fprintf(out, "%s- %s", count++ ? "" : "\n",
                alarms                                    ? "❌ "
                : strcmp(note->id, "limit-in-doubt") == 0 ? "⚠️ "
                                                          : "");
        markdown_text(out, note->text, false);
        fputc('\n', out);
    }
}

void markdown_write_findings(FILE *out, const struct result *result)
{
    if (result->findings.count)
        fputs("\n| | Change | Where | Before → after |\n|--:|--:|:--|--:|\n", out);
    for (size_t i = 0; i < result->findings.count && i < MOST_FINDINGS; i++) {
        const struct finding *finding = &result->findings.items[i];
        fprintf(out, "| %zu | **%s**<br>%s | ", i + 1, finding->change,
                result_noun(result, finding->measure));
        (finding->kind == FINDING_FRAME ? markdown_code : markdown_text)(out, finding->label, true);
        fputs(*finding->detail ? "<br>" : "", out);
        markdown_text(out, finding->detail, true);
        fprintf(out, " | %s<br>%s |\n", finding->figures, finding->interval);
    }
    if (result->rest)
        fprintf(out, "\n%s\n", result->rest);
    if (result->findings.count > MOST_FINDINGS)
        fprintf(out, "\nThe JSON and the page have %zu more.\n", result->findings.count - MOST_FINDINGS);
}

void markdown_write_table(FILE *out, const struct table *table)
{
    fputc('\n', out);
    for (size_t row = 0; row < table_rows(table); row++) {
        for (int column = 0; column < table->columns; column++) {
            const char *cell = table_cell(table, row, column);
            fputs(*cell == ' ' ? "| &emsp;" : "| ", out);
            (table->names_are_code && row && !column ? markdown_code
                                                     : markdown_text)(out, cell + strspn(cell, " "), true);
            fputc(' ', out);
        }
        fputs("|\n", out);
        for (int column = 0; !row && column <= table->columns; column++)
            fputs(column == table->columns             ? "|\n"
                  : table_holds_figures(table, column) ? "|--:"
                                                       : "|:--",
                  out);
    }
}

static void write_tables(FILE *out, const table_list *tables, bool details)
{
    ARRAY_EACH (table, *tables)
        if (table->is_detail == details)
            markdown_write_table(out, table);
}

void markdown_write(FILE *out, const struct result *result, const char *image)
{
    fputs(MARKDOWN_MARKER "\n### ", out);
    markdown_text(out, result->headline, false);
    fputc('\n', out);
    markdown_write_notes(out, result, true);
    markdown_write_findings(out, result);
    if (image)
        markdown_image(out, "Flame graph", image);

    struct text sides = {0};
    word_sides(&sides, result, "; ");
    fputs("\n<sub>", out);
    markdown_text(out, sides.data, false);
    fputs("</sub>\n", out);
    free(sides.data);

    table_list tables = tables_make(result);
    write_tables(out, &tables, false);
    fputs("\n<details>\n<summary>Notes, and where the time goes</summary>\n", out);
    markdown_write_notes(out, result, false);
    write_tables(out, &tables, true);
    fputs("\n</details>\n", out);
    tables_free(&tables);
}
