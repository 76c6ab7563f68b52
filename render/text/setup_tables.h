/* The set-up, and the classes and the path's time by source, as tables. */
#pragma once

#include "diff/result.h"
#include "render/text/table.h"

void setup_tables_add(table_list *tables, const struct result *result);
