#include "tree/measure.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "base/text.h"

const struct measure known_measures[KNOWN_MEASURES] = {
    [MEASURE_CPU] = {"cpu", "CPU", "CPU", "CPU"},
    [MEASURE_WALL] = {"wall", "Wall time", "wall time", "Wall"},
    [MEASURE_PATH] = {"path", "To Ready", "time to Ready", "Path"},
    [MEASURE_STEPS] = {"steps", "Steps", "step time", "Step"},
    [MEASURE_OTHER] = {"other", "Total", "weight", "Total"},
};

const char *const unit_keys[UNIT_COUNT] = {"samples", "ms", "bytes", "count", "ns"};

measure_id measures_find(const struct measures *measures, const char *key)
{
    for (measure_id id = 0; id < (measures ? measures_count(measures) : KNOWN_MEASURES); id++)
        if (strcmp(measures_row(measures, id)->key, key) == 0)
            return id;
    return MEASURE_UNSTATED;
}

measure_id measures_add(struct measures *measures, const char *key)
{
    if (measures_find(measures, key) == MEASURE_UNSTATED && measures_count(measures) < MOST_MEASURES) {
        const char *copy = memory_copy_string(key);
        measures->added[measures->added_count++] = (struct measure){copy, copy, copy, copy};
    }
    return measures_find(measures, key);
}

void measures_free(struct measures *measures)
{
    while (measures->added_count)
        free((char *)measures->added[--measures->added_count].key);
}

double duration_parse(const char *text)
{
    static const char *const suffixes[] = {"ns", "us", "ms", "s", "m"};
    static const double nanoseconds[] = {1, 1e3, 1e6, 1e9, 60e9};
    char *suffix;
    double number = strtod(text, &suffix);
    int unit = text_index_of(suffix, suffixes, COUNT_OF(suffixes));
    if (!isdigit((unsigned char)*text) || unit < 0 || !(number < 1e18))
        return -1;
    return number * nanoseconds[unit] / 1e6;
}
