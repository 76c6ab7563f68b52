#include "tree/profiler.h"

#include <string.h>

const struct profiler profilers[PROFILER_COUNT] = {
    [PROFILER_ASYNC] = {.name = "async-profiler",
                        .sees_jvm_threads = true,
                        .sees_tiers = true,
                        .cpu = &known_measures[MEASURE_CPU]},
    [PROFILER_JDK] = {.key = "jdk",
                      .name = "the JDK's sampler",
                      .times_waits = true,
                      .starts_slowly = true,
                      .deeper_stacks = "-XX:FlightRecorderOptions:stackdepth=2048",
                      .cpu = &(const struct measure){"cpu", "Sampled", "sampled Java time", "Sampled Java"}},
};

int profiler_find(const char *key)
{
    for (int id = 0; id < PROFILER_COUNT; id++)
        if (profilers[id].key && strcmp(profilers[id].key, key) == 0)
            return id;
    return -1;
}
