/* Tells a table with semicolons between its fields, as a spreadsheet saves it, from collapsed stacks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Of a file whose head would pass for stacks. A table can hold passwords, which must not become frames. */
bool is_table(const char *path, const char *head, size_t length);
