#include "record/round.h"

#include <math.h>
#include <sys/random.h>

#include "parse/facts/record_file.h"

/* Short beside the seconds over which a machine's speed drifts, and long beside the cost of a change of turn.
 */
static const double lockstep_turn_ms = 20;

/* A launch script may set one of these itself; the next is then tried. */
static const char *const variables[] = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"};

struct running_round {
    struct round round;
    struct contender *contenders;
    size_t count;
    struct rig *rig;
    struct store *store;
    struct start *starts; /* by contender */
    struct facts *facts;  /* by contender */
    size_t current;       /* the contender that was last dealt with */
    uint64_t id;
    double soonest_ms; /* of any contender: how closely a start is watched must not depend on its side */
};

const char *contender_variable(const struct contender *contender)
{
    return contender->variable < COUNT_OF(variables) ? variables[contender->variable] : NULL;
}

struct round round_after(size_t done, enum round_kind kind, size_t count)
{
    bool backward = done % 2;
    return (struct round){kind, (done / 2 + (backward ? count - 1 : 0)) % count, backward};
}

static size_t turn_to(struct running_round *running, size_t place)
{
    size_t step = running->round.backward ? running->count - place : place;
    return running->current = (running->round.first + step) % running->count;
}

/* Those of a lockstep are all chosen before any is in use. */
static int unshared_port(const struct running_round *running)
{
    for (;;) {
        int port = free_port();
        size_t side = 0;
        while (side < running->count && running->starts[side].request.port != port)
            side++;
        if (side == running->count || port < 0)
            return port;
    }
}

static int prepare(struct running_round *running, size_t side, struct error *err)
{
    const struct contender *contender = &running->contenders[side];
    struct start_request request = {contender->variant, unshared_port(running), contender_variable(contender),
                                    running->soonest_ms, running->round.kind == ROUND_PROFILED};
    return start_prepare(&running->starts[side], running->rig, request, err);
}

static void discard(struct running_round *running, size_t side)
{
    start_free(&running->starts[side]);
    running->starts[side] = (struct start){0};
}

static int refuse_without_jvm(const struct start *start, struct error *err)
{
    job_last_lines(start->job, &start->rig->last_lines);
    return error_set(
        err,
        "%s: the command started no JVM that jflame could see; it must run java on this machine, "
        "not in a container or a daemon",
        start->variant.label);
}

/* Returns 0 if there is another variable to try. */
static int explain_no_recording(struct running_round *running, size_t side, struct error *err)
{
    const struct start *start = &running->starts[side];
    if (!start->jvm)
        return refuse_without_jvm(start, err);
    if (running->round.kind == ROUND_PROFILED && ++running->contenders[side].variable < COUNT_OF(variables))
        return 0;
    job_last_lines(ARRAY_LAST(start->jobs), &running->rig->last_lines);
    return error_set(err,
                     "%s: the JVM left no recording; it must get JAVA_TOOL_OPTIONS from the environment and "
                     "exit on SIGTERM. With --profiles 0 it is only timed",
                     start->variant.label);
}

/* Returns the seconds that were timed, or 0. */
static double note_figures(struct running_round *running, size_t side)
{
    enum round_kind kind = running->round.kind;
    struct facts *facts = &running->facts[side];
    for (enum fact fact = 0; fact < FACT_COUNT && kind != ROUND_PROFILED; fact++) {
        json_t *value = json_object_get(running->starts[side].facts, fact_terms[fact].key);
        if (value)
            facts_observe(facts, fact, FROM_RECORD, json_real_value(value));
    }
    double seconds = facts_value(facts, kind == ROUND_LOADED ? FACT_LOAD_SECONDS : FACT_READY_SECONDS);
    if (seconds)
        ARRAY_PUSH(facts->starts, (struct timed_start){running->id, seconds, kind == ROUND_LOCKSTEP,
                                                       facts_value(facts, FACT_MAIN_CPU_SECONDS)});
    return seconds;
}

static int stage(struct running_round *running, size_t side, const char *recording, struct error *err)
{
    const struct start *start = &running->starts[side];
    enum round_kind kind = running->round.kind;
    double seconds = note_figures(running, side);
    if (!running->store)
        return 0;
    json_t *facts = kind == ROUND_ALONE ? json_pack("{sf}", fact_terms[FACT_READY_ALONE_SECONDS].key, seconds)
                                        : json_incref(start->facts);
    json_t *description = memory_require(
        json_pack("{si sI sb so sO}", RECORD_FORMAT_KEY, RECORD_FORMAT, "round", (json_int_t)running->id,
                  "lockstep", kind == ROUND_LOCKSTEP, "facts", facts, "threads", start->threads));
    if (kind == ROUND_LOADED)
        json_object_set_new(
            description, RECORD_LOAD_KEY,
            json_pack("[II]", (json_int_t)start->load_ms[0], (json_int_t)start->load_ms[1] + 1));
    /* In a folder of its own, a recording of the load is not taken for one of the start. */
    int status = store_stage(running->store, side, description, recording,
                             kind == ROUND_LOADED ? RECORD_LOAD_FILE : "run.jfr", err);
    if (status == 0 && start->class_log_length)
        status = store_stage_head(running->store, side, start->class_log, start->class_log_length,
                                  "classes.log", err);
    json_decref(description);
    return status;
}

/* Returns as round_run does. */
static int finish(struct running_round *running, size_t side, struct error *err)
{
    struct start *start = &running->starts[side];
    struct contender *contender = &running->contenders[side];
    enum round_kind kind = running->round.kind;
    if (start_await_end(start, err) < 0)
        return -1;
    if (!contender->soonest_ms || start->elapsed_ms < contender->soonest_ms)
        contender->soonest_ms = start->elapsed_ms;
    if (kind == ROUND_DISCARDED)
        return running->store && store_check_jars(running->store, side, start->open_jars, err) < 0 ? -1 : 1;
    char *recording = recorder_find_file(start->recordings, start->jvm, "jfr");
    if (!recording && (kind == ROUND_PROFILED || kind == ROUND_LOADED))
        return explain_no_recording(running, side, err);
    int status = stage(running, side, recording, err);
    free(recording);
    return status < 0 ? -1 : 1;
}

static int run_one_by_one(struct running_round *running, struct error *err)
{
    int outcome = 1;
    for (size_t place = 0; place < running->count && outcome > 0; place++) {
        size_t side = turn_to(running, place);
        struct start *start = &running->starts[side];
        if (prepare(running, side, err) < 0 || start_take_turn(start, INFINITY, err) < 0 ||
            (running->round.kind == ROUND_LOADED && start_apply_load(start, err) < 0))
            return -1;
        start_dismiss(start);
        outcome = finish(running, side, err);
        discard(running, side);
    }
    return outcome;
}

/* A start that is Ready stays stopped until all are. */
static int run_in_lockstep(struct running_round *running, struct error *err)
{
    for (size_t place = 0; place < running->count; place++)
        if (prepare(running, turn_to(running, place), err) < 0)
            return -1;
    for (size_t place = 0, ready = 0; ready < running->count; place = (place + 1) % running->count) {
        struct start *start = &running->starts[turn_to(running, place)];
        if (start->is_ready)
            continue;
        if (start_take_turn(start, lockstep_turn_ms, err) < 0)
            return -1;
        ready += start->is_ready;
    }
    for (size_t side = 0; side < running->count; side++)
        start_dismiss(&running->starts[side]);
    for (size_t place = 0; place < running->count; place++)
        if (finish(running, turn_to(running, place), err) < 0)
            return -1;
    return 1;
}

int round_run(struct round round, struct contender *contenders, size_t count, struct rig *rig,
              struct store *store, struct error *err)
{
    enum { EXACT_BITS = 52 }; /* of a number in any reader of JSON */
    struct running_round running = {round,
                                    contenders,
                                    count,
                                    rig,
                                    store,
                                    memory_zeroed(count, sizeof(struct start)),
                                    memory_zeroed(count, sizeof(struct facts))};
    if (getrandom(&running.id, sizeof running.id, 0) > 0)
        running.id >>= 64 - EXACT_BITS;
    running.soonest_ms = INFINITY;
    for (size_t side = 0; side < count; side++)
        running.soonest_ms = fmin(running.soonest_ms, contenders[side].soonest_ms);
    rig->site.was_stopped = false;
    int outcome =
        round.kind == ROUND_LOCKSTEP ? run_in_lockstep(&running, err) : run_one_by_one(&running, err);
    contenders[running.current].has_failed = outcome < 0;
    for (size_t side = 0; side < count; side++)
        discard(&running, side);
    if (site_check(&rig->site, err) < 0) {
        outcome = -1;
    } else if (rig->site.was_stopped) {
        rig_forget_failure(rig);
        outcome = 0;
    }
    if (outcome > 0 && round.kind != ROUND_DISCARDED && store && store_commit(store, err) < 0)
        outcome = -1;
    for (size_t side = 0; side < count; side++) {
        if (outcome > 0)
            facts_merge(&contenders[side].facts, &running.facts[side]);
        facts_free(&running.facts[side]);
    }
    free(running.starts);
    free(running.facts);
    return outcome;
}
