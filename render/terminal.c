#include "render/terminal.h"

#include "diff/wording.h"
#include "render/tables.h"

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
        columns += wcwidth(character) < 0 ? 1 : wcwidth(character);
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
                measure_noun(finding->measure), palette->bold, finding->label, palette->reset);
        fprintf(out, "    %s (%s)\n", finding->figures, finding->interval);
        if (*finding->detail)
            fprintf(out, "    %s\n", finding->detail);
    }
}

static void write_table(FILE *out, const struct table *table, const struct palette *palette)
{
    enum { NAME_COLUMNS = 28, WIDEST_NAME = 72, FIGURE_COLUMNS = 9, SHARE_COLUMNS = 6 };
    int widths[TABLE_COLUMNS] = {NAME_COLUMNS,   FIGURE_COLUMNS, SHARE_COLUMNS,
                                 FIGURE_COLUMNS, SHARE_COLUMNS,  FIGURE_COLUMNS};
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        int *width = &widths[cell % (size_t)table->columns],
            needed = columns_of(table->cells.items[cell]) + 2;
        *width = needed > *width && needed <= WIDEST_NAME ? needed : *width;
    }
    fputc('\n', out);
    for (size_t row = 0; row < table_rows(table); row++) {
        int blanks = row ? 2 : 0;
        fputs(row ? "" : palette->bold, out);
        for (int column = 0; column < table->columns; column++) {
            const char *text = table_cell(table, row, column);
            int spare = widths[column] - columns_of(text) + (column || row ? 0 : 2);
            spare = spare < 1 ? 1 : spare;
            blanks += column ? spare : 0;
            if (*text) {
                fprintf(out, "%*s%s", blanks, "", text);
                blanks = column ? 0 : spare;
            }
        }
        fprintf(out, "%s\n", row ? "" : palette->reset);
    }
}

void terminal_write(FILE *out, const struct result *result, bool color)
{
    const struct palette *palette = color ? &colored : &plain;
    const char *tone = result->verdict == VERDICT_SLOWER   ? palette->grew
                       : result->verdict == VERDICT_FASTER ? palette->shrank
                                                           : palette->bold;
    fprintf(out, "%s%s%s\n", tone, result->headline, palette->reset);
    write_notes(out, result, true);
    write_findings(out, result, palette);

    struct text sides = {0};
    word_sides(&sides, result, "; ");
    fprintf(out, "\n%s%s%s\n", palette->faint, sides.data, palette->reset);
    free(sides.data);
    table_list tables = tables_make(result);
    ARRAY_EACH (table, tables)
        write_table(out, table, palette);
    tables_free(&tables);
    write_notes(out, result, false);
}
