/* A table of text, which the terminal, Markdown and the page each lay out. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

enum { TABLE_COLUMNS = 6 };

/* Row 0 is the heading and column 0 a name; the others are figures, unless `ends_in_words`. */
struct table {
    int columns;
    bool names_are_code; /* they come from the profile */
    bool is_detail;      /* not needed for a first look */
    bool ends_in_words;  /* the last column is no figure */
    string_list cells;
};

typedef ARRAY(struct table) table_list;

static inline size_t table_rows(const struct table *table)
{
    return table->cells.count / (size_t)table->columns;
}

static inline void table_add_cell(struct table *table, const char *text)
{
    ARRAY_PUSH(table->cells, memory_copy_string(text));
}

/* One with only a heading is dropped. */
static inline void table_finish(table_list *tables, struct table table)
{
    if (table_rows(&table) > 1)
        ARRAY_PUSH(*tables, table);
    else
        string_list_free(&table.cells);
}

static inline const char *table_cell(const struct table *table, size_t row, int column)
{
    return table->cells.items[row * (size_t)table->columns + (size_t)column];
}

static inline bool table_holds_figures(const struct table *table, int column)
{
    return column > 0 && !(table->ends_in_words && column + 1 == table->columns);
}
