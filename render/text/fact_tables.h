/* The sides' facts as people read them. */
#pragma once

#include "diff/result.h"
#include "render/text/table.h"

void fact_tables_add(table_list *tables, const struct result *result);

/*
 * The key facts, most telling first, such as "CPU limit 2 → 1". There are none if all were told from the
 * stacks, which a picture shows already.
 */
string_list facts_in_brief(const struct result *result);
