/* What pprof and OTLP share: a stack is a list of locations, each of a few frames, and labels name its
 * thread. */
#pragma once

#include "parse/run_set.h"

struct locations {
    ARRAY(uint32_t) frames; /* of each location in turn, outermost first */
    ARRAY(uint32_t) ends;
    ARRAY(uint32_t) stack; /* being put together */
};

/* A function of the location that is being added. A type's suffix in the name outranks `type`. */
uint32_t frame_of_function(struct frame_table *frames, const char *name, enum frame_type type);

/* For a location without symbols: its file's name, or else its address. */
uint32_t frame_of_address(struct frame_table *frames, const char *file, uint64_t address);

/* Put a location's frames on the stack, unless that is past the limit already. False if there is no such
 * location. */
bool locations_push(struct locations *locations, size_t index);
void locations_free(struct locations *locations);

/* As run_set_choose. jfrconv calls wall samples cpu too, and with --total it calls their counts nanoseconds.
 */
struct measured_run *choose_run_of_type(struct run_set *set, const char *type, const char *unit,
                                        bool by_jfrconv);

struct thread_labels {
    const char *name;
    long id;
};

#define NO_THREAD_LABELS ((struct thread_labels){NULL, -1})

/* Labels can hold anything, so all others are left unread. */
void thread_labels_note(struct thread_labels *labels, const char *key, const char *text, int64_t number);

/* Start a stack, with its thread if it has one. Returns that, or 0. */
uint32_t locations_start_stack(struct locations *locations, struct run_set *set, struct thread_labels labels);
