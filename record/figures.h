/* A start's exact figures, from the kernel and from HotSpot's counters. They cost the JVM nothing. */
#pragma once

#include <jansson.h>

#include "record/family.h"
#include "record/job.h"
#include "tree/facts.h"

/* `facts` is an object with the keys of fact_terms. A negative value is unknown, and is left out. */
void figures_set(json_t *facts, enum fact fact, double value);

/* Add what the JVM has used so far, and a row for each of its threads. Of one that ended, less is known. */
void figures_take(const struct member *jvm, const struct job *job, json_t *facts, json_t *threads);

/* When the JVM began, in milliseconds since 1970; -1 if unknown. */
double figures_begin_ms(const struct member *jvm);

/* What tells one build of a file from the next; NULL if there is no such file. */
json_t *figures_stamp_of(const char *path);

/* A new object: that stamp, by the path of each jar that the JVM has open. */
json_t *figures_open_jars(const struct member *jvm);
