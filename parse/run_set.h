/* The runs of a file that names its own measures, units and threads: one run for each measure. */
#pragma once

#include "parse/reader.h"
#include "tree/run_builder.h"

struct measured_run {
    struct run_builder builder;
    struct run_header header;
    double scale;           /* from the file's unit to the header's */
    double weight, squares; /* of its timed samples */
    char *type, *unit;      /* as the file has them */
};

struct run_set {
    struct recording *recording;
    const struct read_options *options;
    struct measured_run runs[MOST_MEASURES];
    int count, added_measures;
    struct frame_table threads;
    double origin_ms; /* since 1970, of the moment from which times count; 0 if the file does not say */
    size_t frames_added;
    bool has_times, lacks_room;
};

void run_set_init(struct run_set *set, const struct read_options *options, struct recording *recording);

/* `status` is the reader's; if that is 0, the runs that have samples go to the recording. Frees the set. */
int run_set_finish(struct run_set *set, int status, struct error *err);

/*
 * The run for a type such as "cpu" or "alloc_space", in a unit such as "nanoseconds"; NULL if there is no
 * room for another measure. With the type "" the stacks tell the measure, and with the unit "" the counts
 * tell that.
 */
struct measured_run *run_set_choose(struct run_set *set, const char *type, const char *unit);

/* Note what one sample stands for. */
void run_set_period(struct measured_run *run, double period, const char *unit);

/* Stands for a thread's frame at the start of a stack. `id` is -1 if unknown. */
uint32_t run_set_thread(struct run_set *set, const char *name, size_t length, long id);

/* Add a weight, in the file's unit, to a stack of the run's builder. */
static inline void run_set_add(struct measured_run *run, uint32_t stack, double weight)
{
    run_builder_add(&run->builder, stack, weight * run->scale);
}

/* The same at a time, unless that is outside --from and --to. `thread` is from run_set_thread, or 0. */
void run_set_add_timed(struct run_set *set, struct measured_run *run, uint32_t thread, struct sample sample);

/* Number a stack, outermost frame first. Fails past a limit. */
int run_set_stack(struct run_set *set, struct measured_run *run, const uint32_t *frames, size_t depth,
                  uint32_t *stack, struct error *err);

/* In place of run_set_finish, where no runs are wanted. */
void run_set_free(struct run_set *set);
