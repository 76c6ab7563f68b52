/* A result's figures as tables. */
#pragma once

#include "diff/result.h"
#include "render/text/table.h"

table_list tables_make(const struct result *result);
void tables_free(table_list *tables);
