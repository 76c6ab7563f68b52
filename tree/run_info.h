/* What only a whole run shows: its measure, the role of each thread, and how it was recorded. */
#pragma once

#include "tree/catalog.h"

/* The user's word on what files count. It fills in what a file does not say; `measure` overrides it. */
struct measure_options {
    measure_id measure;
    enum unit unit;
    double interval_ms[MOST_MEASURES];
};

struct thread_info {
    uint32_t spelling;
    long id;
    const char *name; /* as recorded */
    struct thread_identity identity;
};

struct run_info {
    const struct recording *recording;
    const struct run *run;
    uint32_t batch;           /* see struct side */
    struct run_header header; /* with measure, unit and jit settled */
    bool jvm, has_threads, has_java, has_tiers, has_signatures;
    double quantum;                    /* the weight of one sample, in the file's own unit */
    double parkedness;                 /* if cpu or wall was guessed: over 1 is wall */
    ARRAY(struct thread_info) threads; /* ordered by spelling */
    ARRAY(uint32_t) native_wrappers;   /* _[j] spellings that call a native method's entry, in order */
    struct facts facts;
};

/* Fill in an info that has only its recording, run and batch. It only reads the catalog. */
void run_info_fill(struct run_info *info, const struct catalog *catalog,
                   const struct measure_options *options);
void run_info_free(struct run_info *info);

const struct thread_info *run_info_thread(const struct run_info *info, uint32_t spelling);
bool run_info_is_native_wrapper(const struct run_info *info, uint32_t spelling);

/* The unit that the run has in a tree, and the factor that converts its weights to it. */
enum unit run_info_unit(const struct run_info *info);
double run_info_scale(const struct run_info *info);
