/* The sides' facts as people read them. */
#pragma once

#include "render/tables.h"

void fact_tables_add(table_list *tables, const struct result *result);

/*
 * Add the key facts on one line: "CPU limit 2 → 1  ·  collector G1". Adds nothing if all
 * were told from the stacks, which a picture shows already.
 */
void facts_in_brief(struct text *text, const struct result *result);
