#include "tree/measure.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "base/text.h"

const char *const measure_keys[MEASURE_COUNT] = {"cpu", "wall", "steps", "other"};
const char *const unit_keys[UNIT_COUNT] = {"samples", "ms", "bytes", "count", "ns"};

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
