#include "cli/option_values.h"

#include <math.h>

#include "base/timestamp.h"
#include "cli/limit_option.h"

static int refuse(const struct option_row *row, const char *value, const char *expected, struct error *err)
{
    return error_set(err, "--%s %s: expected %s", row->name, value, expected);
}

int read_flag(const struct option_row *row, void *field, const char *value, struct error *err)
{
    *(bool *)field = true;
    return 0;
}

int read_argument(const struct option_row *row, void *field, const char *value, struct error *err)
{
    *(const char **)field = value;
    return 0;
}

int read_arguments(const struct option_row *row, void *field, const char *value, struct error *err)
{
    ARRAY_PUSH(*(argument_list *)field, value);
    return 0;
}

int read_text(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct text text = {0};
    text_add_printable(&text, value, strlen(value));
    free(*(char **)field);
    *(char **)field = text.data;
    return 0;
}

int read_number(const struct option_row *row, void *field, const char *value, struct error *err)
{
    char *rest;
    double number = strtod(value, &rest);
    bool must_be_whole = strcmp(row->argument, "FACTOR") != 0;
    if (rest == value || *rest || !(number >= row->least && number <= row->most) ||
        (must_be_whole && number != floor(number)))
        return error_set(err, "--%s %s: expected a %snumber from %g to %g", row->name, value,
                         must_be_whole ? "whole " : "", row->least, row->most);
    *(double *)field = number;
    return 0;
}

int read_choice(const struct option_row *row, void *field, const char *value, struct error *err)
{
    int index = 0;
    for (const char *choice = row->argument; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(value) && memcmp(choice, value, length) == 0) {
            *(int *)field = index;
            return 0;
        }
        choice += length + (choice[length] == '|');
    }
    return refuse(row, value, row->argument, err);
}

static int add_pattern(pattern_list *list, struct pattern *pattern)
{
    if (pattern)
        ARRAY_PUSH(*list, pattern);
    return pattern ? 0 : -1;
}

int read_pattern(const struct option_row *row, void *field, const char *value, struct error *err)
{
    return add_pattern(field, pattern_compile(value, err));
}

/* The last = divides, since patterns such as (?=x) hold one far more often than names do. */
int read_rename(const struct option_row *row, void *field, const char *value, struct error *err)
{
    const char *equals = strrchr(value, '=');
    if (!equals || equals == value)
        return refuse(row, value, "REGEX=TEXT, such as 'Tenant\\d+=Tenant'", err);
    char *expression = text_format("%.*s", (int)(equals - value), value);
    int status = add_pattern(field, pattern_compile_rewrite(expression, equals + 1, err));
    free(expression);
    return status;
}

int read_prefix(const struct option_row *row, void *field, const char *value, struct error *err)
{
    for (const char *next = value; *next; next += *next == ',') {
        if (*next == ',')
            continue;
        struct text prefix = {0};
        text_add(&prefix, next, strcspn(next, ",*"));
        text_replace(&prefix, '/', '.');
        ARRAY_PUSH(*(string_list *)field, prefix.data);
        next += strcspn(next, ",");
    }
    return value[strspn(value, ",")] ? 0 : refuse(row, value, "a package, such as com.acme", err);
}

int read_kind(const struct option_row *row, void *field, const char *value, struct error *err)
{
    if (read_choice(row, field, value, err) < 0)
        return -1;
    *(measure_id *)field = measures_find(NULL, value);
    return 0;
}

int read_unit(const struct option_row *row, void *field, const char *value, struct error *err)
{
    if (read_choice(row, field, value, err) < 0)
        return -1;
    *(enum unit *)field = text_index_of(value, unit_keys, UNIT_COUNT);
    return 0;
}

int read_event(const struct option_row *row, void *field, const char *value, struct error *err)
{
    if (read_choice(row, field, value, err) < 0)
        return -1;
    *(enum event_choice *)field = text_index_of(value, event_choice_keys, EVENT_COUNT);
    return 0;
}

/* A bare number is milliseconds, as for jfrconv: since 1970 if it is large enough to be a date. */
int read_instant(const struct option_row *row, void *field, const char *value, struct error *err)
{
    const double earliest_date_ms = 1e12;
    double seconds;
    const char *rest = timestamp_parse(value, &seconds);
    bool is_bare = *value && !value[strspn(value, "0123456789")];
    double ms = rest && !*rest ? seconds * 1000 : is_bare ? strtod(value, NULL) : duration_parse(value);
    *(struct instant *)field = (struct instant){true, ms >= earliest_date_ms, ms};
    return ms >= 0
               ? 0
               : refuse(row, value,
                        "a time after the start, such as 2.5s, or a timestamp such as 2027-01-02T10:00:43Z",
                        err);
}

static bool read_interval(double *intervals, char *item)
{
    char *equals = strchr(item, '=');
    double interval = duration_parse(equals ? equals + 1 : item);
    if (!equals) {
        intervals[MEASURE_CPU] = intervals[MEASURE_WALL] = interval;
        return interval > 0;
    }
    *equals = '\0';
    measure_id measure = measures_find(NULL, item);
    if (measure != MEASURE_CPU && measure != MEASURE_WALL)
        return false;
    intervals[measure] = interval;
    return interval > 0;
}

int read_intervals(const struct option_row *row, void *field, const char *value, struct error *err)
{
    char *copy = memory_copy_string(value), *rest;
    bool good = value[strspn(value, ", ")];
    for (char *item = strtok_r(copy, ", ", &rest); item && good; item = strtok_r(NULL, ", ", &rest))
        good = read_interval(field, item);
    free(copy);
    return good ? 0 : refuse(row, value, "a time with its unit, such as 10ms or cpu=10ms,wall=50ms", err);
}

int read_idle(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct settings *settings = field;
    if (strcmp(value, "show") != 0 && strcmp(value, "hide") != 0)
        return read_pattern(row, &settings->naming.idle, value, err);
    settings->build.show_idle = *value == 's';
    return 0;
}

int read_limit(const struct option_row *row, void *field, const char *value, struct error *err)
{
    return limit_parse(field, value, err);
}

int read_minwidth(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct length *length = field;
    char *unit;
    length->number = strtod(value, &unit);
    length->is_percent = strcmp(unit, "%") == 0;
    if (unit == value || !(length->number >= 0) || (*unit && !length->is_percent && strcmp(unit, "px") != 0))
        return refuse(row, value, "pixels or a percentage, such as 4 or 0.5%", err);
    return 0;
}
