/* What a run counted, and in which unit. A measure is a row of a table, to which any file may add one. */
#pragma once

#include <stdbool.h>

struct measure {
    const char *key;                        /* in JSON, options and headers */
    const char *heading, *noun, *adjective; /* over a column, in a sentence, and before "time" or "samples" */
};

/* A row of struct measures. */
typedef int measure_id;

/* The first rows, about which jflame has rules. Those that files add are judged as MEASURE_OTHER is. */
enum {
    MEASURE_UNSTATED = -1,
    MEASURE_CPU,
    MEASURE_WALL,
    MEASURE_PATH,
    MEASURE_STEPS,
    MEASURE_OTHER,
    KNOWN_MEASURES
};
enum { MOST_MEASURES = 12, MEASURE_KEY_SIZE = 40 };

extern const struct measure known_measures[KNOWN_MEASURES];

/* Zeroed, it has the known ones. */
struct measures {
    struct measure added[MOST_MEASURES - KNOWN_MEASURES];
    int added_count;
};

/* Each returns MEASURE_UNSTATED if there is no such row, or no room for it. `measures` may be NULL to find.
 */
measure_id measures_find(const struct measures *measures, const char *key);
measure_id measures_add(struct measures *measures, const char *key);
void measures_free(struct measures *measures);

static inline int measures_count(const struct measures *measures)
{
    return KNOWN_MEASURES + measures->added_count;
}

static inline const struct measure *measures_row(const struct measures *measures, measure_id id)
{
    return id < KNOWN_MEASURES ? &known_measures[id] : &measures->added[id - KNOWN_MEASURES];
}

/* From the one that says most about a start: the path, wall, cpu, and then the others in their order. */
static inline measure_id measure_by_rank(int rank)
{
    return rank <= MEASURE_PATH ? MEASURE_PATH - rank : rank;
}

/* Whether it is the time of threads, which have roles and tiers. */
static inline bool measure_is_thread_time(measure_id id)
{
    return id < MEASURE_STEPS;
}

/* Whether it is time by the clock, in which a thread may also wait. */
static inline bool measure_is_elapsed(measure_id id)
{
    return id == MEASURE_WALL || id == MEASURE_PATH;
}

/* Whether it counts something of which jflame knows only the name, such as bytes or cache misses. */
static inline bool measure_is_other(measure_id id)
{
    return id >= MEASURE_OTHER;
}

/* A run may count UNIT_NS; a tree never does, since all times become milliseconds. */
enum unit { UNIT_SAMPLES, UNIT_MS, UNIT_BYTES, UNIT_PLAIN, UNIT_NS, UNIT_COUNT, UNIT_UNSTATED = -1 };

extern const char *const unit_keys[UNIT_COUNT];

/* Read a duration such as 10ms, 500us or 1.5s, in milliseconds. Returns -1 if it is none, or has no unit. */
double duration_parse(const char *text);
