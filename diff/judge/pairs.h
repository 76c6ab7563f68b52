/* Starts that `jflame record` timed in rounds, judged by the spread of their ratios within a round. */
#pragma once

#include "tree/facts.h"

/* Fewer say too little of their own spread. */
enum { ENOUGH_PAIRS = 6 };

/* Beside a lockstep: enough to show its cost, and a gross wait that it hid. More follow if they disagree. */
enum { PAIRS_ALONE = 2 };

/* Of the log of time to Ready, between runs of one build on a shared machine. */
static const double ready_prior_deviation = 0.08;

/* The chance of lying outside a 95% interval. */
static const double outside_interval = 0.05;

struct pairs {
    size_t count, odd; /* the odd ones are among them, but lie so far out that they take no part */
    bool in_lockstep;
    bool lockstep_hid_a_wait; /* so these are the starts that ran alone */
    bool needs_starts_alone;  /* those so far hint at that, but are too few to tell */
    double before, after;     /* mean seconds */
    double difference, error; /* the mean log ratio, and its standard error */
};

/* Where `before` pools several sides, a round's starts are averaged. */
struct pairs pairs_compare(const timed_starts *before, const timed_starts *after);

/* The same for the CPU time of the main thread, over the starts of that kind that have it. */
struct pairs pairs_compare_main_cpu(const timed_starts *before, const timed_starts *after, bool in_lockstep);

/* The distance from `difference` that chance exceeds with this probability; infinite below two pairs. */
double pairs_margin(const struct pairs *pairs, double probability);
