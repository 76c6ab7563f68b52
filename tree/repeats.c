#include "tree/repeats.h"

#include <ctype.h>
#include <math.h>

/* Runs of one build differ by less than this factor in how parked they are; cpu and wall differ by far more.
 */
static const double alike_factor = 1.5;

void repeats_agree_on_wall(struct run_info *runs, size_t count, const struct catalog *catalog,
                           const struct measure_options *options)
{
    double least_wall = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (runs[i].parkedness > 1)
            least_wall = fmin(least_wall, runs[i].parkedness);
    struct measure_options as_wall = *options;
    as_wall.measure = MEASURE_WALL;
    for (size_t i = 0; i < count; i++) {
        struct run_info *run = &runs[i];
        if (run->header.measure != MEASURE_CPU || run->parkedness * alike_factor < least_wall)
            continue;
        run_info_free(run);
        *run = (struct run_info){run->recording, run->run, run->batch};
        run_info_fill(run, catalog, &as_wall);
    }
}

static double recorded_total(const struct run_info *info)
{
    return (info->run->as_recorded ? info->run->as_recorded : info->run)->total;
}

const struct run_info *repeats_find_sum(const struct run_info *runs, size_t count)
{
    double all = 0;
    for (size_t i = 0; i < count; i++)
        all += recorded_total(&runs[i]);
    for (const struct run_info *run = runs; count > 2 && run < runs + count; run++)
        if (run->run->header.measure != MEASURE_UNSTATED && 2 * recorded_total(run) == all)
            return run;
    return NULL;
}

static bool has_word(const char *name, const char *word)
{
    for (const char *at = name; (at = strcasestr(at, word)); at++)
        if ((at == name || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

/* A bit for each word of an event in the file's name. A plain name stands for what the run was taken for. */
static uint32_t event_in_name(const struct run_info *info)
{
    static const char *const words[] = {
        "cpu",        "wall",   "alloc",    "allocation", "allocations",  "live",
        "nativemem",  "lock",   "monitor",  "cycles",     "instructions", "cache",
        "references", "branch", "branches", "misses",     "faults",       "switches"};
    const char *name = text_file_name(info->recording->path);
    uint32_t event = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        event |= (uint32_t)has_word(name, words[i]) << i;
    return event & ~(info->header.measure == MEASURE_CPU ? 1U : 0) &
           ~(info->header.measure == MEASURE_WALL ? 2U : 0);
}

int repeats_require_one_event(const struct run_info *runs, size_t count, struct error *err)
{
    const struct run_info *first = NULL;
    for (const struct run_info *run = runs; run < runs + count; run++) {
        if (run->run->header.measure != MEASURE_UNSTATED)
            continue;
        first = first ? first : run;
        if (event_in_name(run) != event_in_name(first))
            return error_set(err,
                             "%s and %s are named for different events, but do not say what they count, and "
                             "would be averaged; give jflame the files of one event, or rename them",
                             first->recording->path, run->recording->path);
    }
    return 0;
}
