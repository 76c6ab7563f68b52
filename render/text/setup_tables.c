#include "render/text/setup_tables.h"

#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/setup.h"

/* The JSON has all. */
enum { MOST_SOURCES = 8 };

/* The collector and the CPUs are among the facts. */
static void add_setup(table_list *tables, const struct result *result)
{
    const struct setup_changes *changes = &result->setup;
    struct table table = {.columns = 2, .ends_in_words = true, .is_detail = true};
    table_add_cell(&table, "Set-up");
    table_add_cell(&table, "");
    for (enum setup_key key = 0; key < SETUP_COUNT; key++) {
        bool known[] = {changes->before.of[key].known, changes->after.of[key].known};
        if (!(known[BEFORE] || known[AFTER]) || key == SETUP_COLLECTOR || key == SETUP_CPUS ||
            key == SETUP_CPU_LIMIT)
            continue;
        struct text value = {0};
        if (known[BEFORE])
            word_setup_value(&value, &changes->before, key);
        if (changes->changed[key] || known[BEFORE] != known[AFTER]) {
            TEXT_PUT_ALL(&value, known[BEFORE] ? "" : "?", " → ", known[AFTER] ? "" : "?");
            if (known[AFTER])
                word_setup_value(&value, &changes->after, key);
        }
        table_add_cell(&table, setup_terms[key].label);
        ARRAY_PUSH(table.cells, value.data);
    }
    table_finish(tables, table);
}

struct ranked {
    const struct source_row *row;
    const double *figures; /* by side */
    double size;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : (a->row > b->row) - (a->row < b->row);
}

static void add_sources(table_list *tables, const struct result *result, const char *heading, bool of_time)
{
    ARRAY(struct ranked) rows = {0};
    ARRAY_EACH (row, result->sources.rows) {
        const double *figures = of_time ? row->path_ms : row->classes;
        double size = fabs(round(figures[AFTER]) - round(figures[BEFORE]));
        if (size)
            ARRAY_PUSH(rows, (struct ranked){row, figures, size});
    }
    ARRAY_SORT(rows, compare_ranked);
    struct table table = {.columns = result->is_diff ? 4 : 2, .names_are_code = true, .is_detail = of_time};
    const char *headings[] = {heading, result->is_diff ? "before" : "", "after", "change"};
    for (int column = 0; column < table.columns; column++)
        table_add_cell(&table, headings[column]);
    for (size_t i = 0; i < rows.count && i < MOST_SOURCES; i++) {
        const double *figures = rows.items[i].figures;
        struct text name = {0};
        word_pair(&name, rows.items[i].row->names);
        ARRAY_PUSH(table.cells, name.data);
        for (int side = 0; side < result->tree->sides; side++)
            table_add_cell(&table, of_time ? amount(figures[side], UNIT_MS).text
                                           : plain_number(round(figures[side])).text);
        if (result->is_diff)
            table_add_cell(&table, of_time
                                       ? signed_amount(figures[AFTER] - figures[BEFORE], UNIT_MS).text
                                       : signed_number(round(figures[AFTER]) - round(figures[BEFORE])).text);
    }
    table_finish(tables, table);
    free(rows.items);
}

void setup_tables_add(table_list *tables, const struct result *result)
{
    add_setup(tables, result);
    add_sources(tables, result, "Classes by jar or module", false);
    add_sources(tables, result, "Path time by jar", true);
}
