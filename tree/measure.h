/* What a run counted, and in which unit. */
#pragma once

enum measure {
    MEASURE_CPU,
    MEASURE_WALL,
    MEASURE_STEPS,
    MEASURE_OTHER,
    MEASURE_COUNT,
    MEASURE_UNSTATED = -1
};

/* A run may count UNIT_NS; a tree never does, since all times become milliseconds. */
enum unit { UNIT_SAMPLES, UNIT_MS, UNIT_BYTES, UNIT_PLAIN, UNIT_NS, UNIT_COUNT, UNIT_UNSTATED = -1 };

extern const char *const measure_keys[MEASURE_COUNT];
extern const char *const unit_keys[UNIT_COUNT];

/* Read a duration such as 10ms, 500us or 1.5s, in milliseconds. Returns -1 if it is none, or has no unit. */
double duration_parse(const char *text);
