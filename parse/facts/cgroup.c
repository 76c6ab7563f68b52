/* A cgroup's cpu.stat, version 1 or 2, and cpu.max; also both in one file, as `cat` leaves them. */
#include <ctype.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/lines.h"

static const struct {
    const char *key;
    enum fact fact;
    double divisor;
} counters[] = {
    {"usage_usec", FACT_CPU_SECONDS, 1e6},           {"throttled_usec", FACT_THROTTLED_SECONDS, 1e6},
    {"throttled_time", FACT_THROTTLED_SECONDS, 1e9}, {"nr_periods", FACT_PERIODS, 1},
    {"nr_throttled", FACT_THROTTLED_PERIODS, 1},
};

static const char *read_line(void *context, char *line)
{
    char *digits = line + strcspn(line, " \t");
    if (*digits)
        *digits++ = '\0';
    digits += strspn(digits, " \t");
    if (!*digits || digits[strspn(digits, "0123456789")])
        return "the line is not a name and a whole number; copy cpu.stat and cpu.max again, unedited";
    double number = strtod(digits, NULL);
    if (isdigit((unsigned char)*line) && number > 0)
        facts_observe(context, FACT_CPU_LIMIT, FROM_LOG, strtod(line, NULL) / number);
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        if (strcmp(line, counters[i].key) == 0)
            facts_observe(context, counters[i].fact, FROM_LOG, number / counters[i].divisor);
    return NULL;
}

static int read_cgroup(struct source *source, const struct read_options *options, struct recording *recording,
                       struct error *err)
{
    return lines_read(source, recording->path, read_line, &recording->facts, err);
}

/* The kernel allows no quota or period under 1,000 microseconds. */
const struct reader cgroup_reader = {
    .signature = "\\A\\s*(?:(?:max|-1|\\d{4,})[ \\t]+\\d{4,7}\\s*(?:\\z|(?=usage_usec|nr_periods))|"
                 "(?:usage_usec|nr_periods)[ \\t]+\\d+[ \\t]*$)",
    .read = read_cgroup,
};
