/* A row for each entry of a history: its name, its figures, and what changed. */
#pragma once

#include "diff/history/history.h"
#include "render/text/tables.h"

/*
 * Rows are in the entries' order. If there are more than `most_rows`, the latest entry and the latest that
 * changed or are damaged come before the other recent ones. The caller frees the cells.
 */
struct table report_table(const struct history *history, size_t most_rows);
