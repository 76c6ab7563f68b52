/*
 * Tells an application's output from stacks. A line of a log can hold a semicolon and end in a number, and
 * it can hold a password, which must not become the name of a frame.
 */
#pragma once

#include <stdbool.h>

/* Whether the line starts with a time or a level, or holds settings as a connection string does. */
bool is_log_line(const char *start, const char *end);

/* Whether the first frame is several plain words, as hardly any function's is. */
bool starts_with_sentence(const char *start, const char *end);

/* As `user=sa` or `Content-Type: text/html` does, which few stacks do. */
bool starts_with_setting(const char *start, const char *end);

/* Between its semicolons is a date, a time of day or a log level, as in a CSV file. */
bool has_field_of_a_record(const char *start, const char *end);
