#include "cli/record_settings.h"

#include <math.h>

/* Three runs a side show the spread of each frame. */
enum { USUAL_PROFILES = 3, MOST_RUNS = 100000 };

static const double usual_budget_ms = 5 * 60e3, usual_timeout_ms = 5 * 60e3;

/* A load has many threads that mostly wait, and at a start's interval the profiler would do most of their
 * work. */
static const double usual_load_interval_ms = 10;

static int read_duration(const struct option_row *row, void *field, const char *value, struct error *err)
{
    *(double *)field = duration_parse(value);
    return *(double *)field > 0 ? 0 : option_refuse(row, value, "a time, such as 90s or 10m", err);
}

static const struct option_type duration_type = {read_duration};
#define AS_DURATION(member) OPTION_FIELD(duration_type, double, record_settings, member)

static int read_count(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct count_option *count = field;
    count->given = true;
    return whole_type.read(row, &count->value, value, err);
}

static const struct option_type count_type = {read_count};

static const struct option_row starting_rows[] = {
    {"ready", 0, "WHEN", "a URL that answers 2xx, tcp:PORT, log:REGEX or exit",
     AS_ARGUMENT(record_settings, ready)},
    {"into", 0, "DIR", "keep the recordings in DIR/LABEL, or add to those",
     AS_ARGUMENT(record_settings, into)},
    {"lockstep", 0, NULL, "start the sides together, taking turns: far less noise",
     AS_FLAG(record_settings, lockstep)},
    {"runs", 0, "N", "timed starts a side; by default until the answer is clear",
     AS_WHOLE(record_settings, runs, 1, MOST_RUNS)},
    {"profiles", 0, "N", "profiled starts a side; 3 by default, and for tune 0",
     OPTION_FIELD(count_type, struct count_option, record_settings, profiles), .most = MOST_RUNS},
    {"budget", 0, "TIME", "stop after this long; 5m unless --runs is given", AS_DURATION(budget_ms)},
    {"timeout", 0, "TIME", "give up on a start or a command after this long; 5m", AS_DURATION(timeout_ms)},
    {"cpus", 0, "N,N", "a side for each number of CPUs", AS_ARGUMENT(record_settings, cpus)},
    {"cpu-limit", 0, "N,N", "a side for each CPU limit, as a container has it",
     AS_ARGUMENT(record_settings, cpu_limits)},
    {"prepare", 0, "COMMAND", "run it before each start", AS_ARGUMENT(record_settings, prepare)},
    {"profiler", 0, "PATH", "async-profiler's library, or jdk for the JDK's recorder",
     AS_ARGUMENT(record_settings, profiler)},
    {"interval", 0, "TIME", "sample less often, so that the profiler takes less CPU",
     AS_DURATION(interval_ms)},
    {"jvm", 0, "REGEX", "of several JVMs, profile the one whose command line matches",
     AS_PATTERNS(record_settings, jvm_patterns)},
};
const struct option_group starting_group = OPTION_GROUP("For record and tune", starting_rows);

static const struct option_row record_rows[] = {
    {"vary", 0, "NAME=A,B", "a side for each value of {NAME}; repeatable",
     AS_ARGUMENTS(record_settings, varied)},
    {"warm-up", 0, "COMMAND", "run it after Ready, unprofiled", AS_ARGUMENT(record_settings, warm_up)},
    {"load", 0, "COMMAND", "run it after that, and profile it in place of the start",
     AS_ARGUMENT(record_settings, load)},
};
const struct option_group record_group = OPTION_GROUP("Only for record", record_rows);

struct experiment_options record_options(const struct settings *settings, const struct record_settings *own)
{

    int usual_profiles = own->runs && own->runs < USUAL_PROFILES ? own->runs : USUAL_PROFILES;
    return (struct experiment_options){
        .into = own->into,
        .recorder = {own->profiler, own->interval_ms ? own->interval_ms
                                    : own->load      ? usual_load_interval_ms
                                                     : 0},
        .jvm_patterns = &own->jvm_patterns,
        .limits = &settings->result.limits,
        .lockstep = own->lockstep,
        .runs = own->runs,
        .profiles = own->profiles.given ? own->profiles.value : usual_profiles,
        .budget_ms = own->budget_ms ? own->budget_ms
                     : own->runs    ? INFINITY
                                    : usual_budget_ms,
        .timeout_ms = own->timeout_ms ? own->timeout_ms : usual_timeout_ms,
    };
}
