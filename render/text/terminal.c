#include "render/text/terminal.h"

#include <uniwidth.h>

#include "diff/words/sides.h"

struct palette {
    const char *bold, *faint, *grew, *shrank, *reset;
};

static const struct palette plain = {"", "", "", "", ""},
                            colored = {"\033[1m", "\033[2m", "\033[1;31m", "\033[1;34m", "\033[0m"};

static int columns_of(const char *text)
{
    int columns = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        wchar_t character;
        at += text_decode(text + at, length - at, &character);
        int width = uc_width((ucs4_t)character, "UTF-8");
        columns += width < 0 ? 1 : width;
    }
    return columns;
}

static void write_notes(FILE *out, const struct result *result, bool leading)
{
    bool first = true;
    ARRAY_EACH (note, result->notes) {
        if (note->leads == leading) {
            fprintf(out, "%s- %s\n", first && !leading ? "\n" : "", note->text);
            first = false;
        }
    }
}

static void write_findings(FILE *out, const struct result *result, const struct palette *palette)
{
    ARRAY_EACH (finding, result->findings) {
        size_t number = (size_t)(finding - result->findings.items) + 1;
        fprintf(out, "%s%2zu. %s%s%s of %s  %s%s%s\n", number == 1 ? "\n" : "", number,
                finding->explained > 0 ? palette->grew : palette->shrank, finding->change, palette->reset,
                result_noun(result, finding->measure), palette->bold, finding->label, palette->reset);
        fprintf(out, "    %s (%s)\n", finding->figures, finding->interval);
        if (*finding->detail)
            fprintf(out, "    %s\n", finding->detail);
        if (result_ends_path(result, finding))
            fprintf(out, "    %s%s%s\n", palette->faint, result->rest, palette->reset);
    }
}

static int *measure_columns(const struct table *table)
{
    enum { NAME_COLUMNS = 28, WIDEST_NAME = 72, FIGURE_COLUMNS = 9, SHARE_COLUMNS = 6 };
    int *widths = memory_zeroed((size_t)table->columns, sizeof *widths);
    for (int column = 0; column < table->columns; column++) {
        /* Tables that follow each other line up where they can. */
        widths[column] = column                 ? column % 2 ? FIGURE_COLUMNS : SHARE_COLUMNS
                         : table->ends_in_words ? 0
                                                : NAME_COLUMNS;
        for (size_t row = 0; row < table_rows(table); row++) {
            int needed = columns_of(table_cell(table, row, column)) + 2;
            if (needed > widths[column] && needed <= WIDEST_NAME)
                widths[column] = needed;
        }
    }
    return widths;
}

void terminal_write_table(FILE *out, const struct table *table, bool color)
{
    const struct palette *palette = color ? &colored : &plain;
    int *widths = measure_columns(table);
    fputc('\n', out);
    for (size_t row = 0; row < table_rows(table); row++) {
        int blanks = row ? 2 : 0;
        fputs(row ? "" : palette->bold, out);
        for (int column = 0; column < table->columns; column++) {
            const char *text = table_cell(table, row, column);
            int spare = widths[column] - columns_of(text) + (column || row ? 0 : 2);
            spare = spare < 1 ? 1 : spare;
            blanks += table_holds_figures(table, column) ? spare : column ? 3 : 0;
            if (*text) {
                fprintf(out, "%*s%s", blanks, "", text);
                blanks = column ? 0 : spare;
            }
        }
        fprintf(out, "%s\n", row ? "" : palette->reset);
    }
    free(widths);
}

void terminal_write_verdict(FILE *out, const struct result *result, const char *headline, bool color)
{
    const struct palette *palette = color ? &colored : &plain;
    enum verdict verdict = result ? result->verdict : VERDICT_NONE;
    const char *tone = verdict == VERDICT_SLOWER   ? palette->grew
                       : verdict == VERDICT_FASTER ? palette->shrank
                                                   : palette->bold;
    fprintf(out, "%s%s%s\n", tone, headline, palette->reset);
    if (result) {
        write_notes(out, result, true);
        write_findings(out, result, palette);
    }
}

void terminal_write(FILE *out, const struct result *result, bool color)
{
    const struct palette *palette = color ? &colored : &plain;
    terminal_write_verdict(out, result, result->headline, color);
    struct text sides = {0};
    word_sides(&sides, result, "; ");
    fprintf(out, "\n%s%s%s\n", palette->faint, sides.data, palette->reset);
    free(sides.data);
    table_list tables = tables_make(result);
    ARRAY_EACH (table, tables)
        terminal_write_table(out, table, color);
    tables_free(&tables);
    write_notes(out, result, false);
}
