#include "cli/option_values.h"

#include "base/timestamp.h"
#include "cli/limit_option.h"

/* The last = divides, since patterns such as (?=x) hold one far more often than names do. */
static int read_rename(const struct option_row *row, void *field, const char *value, struct error *err)
{
    const char *equals = strrchr(value, '=');
    if (!equals || equals == value)
        return option_refuse(row, value, "REGEX=TEXT, such as 'Tenant\\d+=Tenant'", err);
    char *expression = text_format("%.*s", (int)(equals - value), value);
    int status = option_add_pattern(field, pattern_compile_rewrite(expression, equals + 1, err));
    free(expression);
    return status;
}

const struct option_type renames_type = {read_rename, option_release_patterns};

static int read_prefix(const struct option_row *row, void *field, const char *value, struct error *err)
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
    return value[strspn(value, ",")] ? 0 : option_refuse(row, value, "a package, such as com.acme", err);
}

static void release_prefixes(void *field)
{
    string_list_free(field);
}

const struct option_type prefixes_type = {read_prefix, release_prefixes};

/* A bare number is milliseconds, as for jfrconv: since 1970 if it is large enough to be a date. */
static int read_instant(const struct option_row *row, void *field, const char *value, struct error *err)
{
    const double earliest_date_ms = 1e12;
    double seconds;
    const char *rest = timestamp_parse(value, &seconds);
    bool is_bare = *value && !value[strspn(value, "0123456789")];
    double ms = rest && !*rest ? seconds * 1000 : is_bare ? strtod(value, NULL) : duration_parse(value);
    *(struct instant *)field = (struct instant){true, ms >= earliest_date_ms, ms};
    return ms >= 0 ? 0
                   : option_refuse(
                         row, value,
                         "a time after the start, such as 2.5s, or a timestamp such as 2027-01-02T10:00:43Z",
                         err);
}

const struct option_type instant_type = {read_instant};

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

static int read_intervals(const struct option_row *row, void *field, const char *value, struct error *err)
{
    char *copy = memory_copy_string(value), *rest;
    bool good = value[strspn(value, ", ")];
    for (char *item = strtok_r(copy, ", ", &rest); item && good; item = strtok_r(NULL, ", ", &rest))
        good = read_interval(field, item);
    free(copy);
    return good ? 0
                : option_refuse(row, value, "a time with its unit, such as 10ms or cpu=10ms,wall=50ms", err);
}

const struct option_type intervals_type = {read_intervals};

static int read_idle(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct idle *idle = field;
    if (strcmp(value, "show") != 0 && strcmp(value, "hide") != 0)
        return option_add_pattern(&idle->frames, pattern_compile(value, err));
    idle->shown = *value == 's';
    return 0;
}

static void release_idle(void *field)
{
    pattern_list_free(&((struct idle *)field)->frames);
}

const struct option_type idle_type = {read_idle, release_idle};

static int read_limit(const struct option_row *row, void *field, const char *value, struct error *err)
{
    return limit_parse(field, value, err);
}

static void release_limits(void *field)
{
    limit_list_free(field);
}

const struct option_type limits_type = {read_limit, release_limits};

static int read_length(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct length *length = field;
    char *unit;
    length->number = strtod(value, &unit);
    length->is_percent = strcmp(unit, "%") == 0;
    if (unit == value || !(length->number >= 0) || (*unit && !length->is_percent && strcmp(unit, "px") != 0))
        return option_refuse(row, value, "pixels or a percentage, such as 4 or 0.5%", err);
    return 0;
}

const struct option_type length_type = {read_length};
