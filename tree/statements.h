/*
 * What files state of a JVM's set-up, as text. Outputs get posted, so readers put here only what is known to
 * be harmless; diff/summary/setup.h draws the conclusions.
 */
#pragma once

#include <stdbool.h>

#include "base/name_counts.h"
#include "tree/provenance.h"

enum topic {
    TOPIC_JDK,       /* "17.0.15", "8u472" */
    TOPIC_VM,        /* its name */
    TOPIC_COLLECTOR, /* a name in jvm/collectors.c */
    TOPIC_HEAP,      /* the most that it may grow to, in whole mebibytes */
    /* Keys of enum cds: what the options ask for, what the JVM says, and where the classes came from. */
    TOPIC_CDS_ASKED,
    TOPIC_CDS_SAID,
    TOPIC_CDS_USED,
    /* Lists: sorted, each name followed by a line feed. */
    TOPIC_AGENTS,
    TOPIC_FLAGS,
    TOPIC_CLASS_PATH,
    TOPIC_COUNT
};

/* Which archive of classes a JVM has. */
enum cds { CDS_OFF, CDS_DEFAULT, CDS_APPLICATION, CDS_AOT, CDS_REJECTED, CDS_COUNT };

extern const char *const cds_keys[CDS_COUNT];

/* Whether it has the application's classes. */
static inline bool cds_is_own(enum cds cds)
{
    return cds == CDS_APPLICATION || cds == CDS_AOT;
}

/* Zeroed, nothing was stated. */
struct statements {
    struct {
        enum provenance provenance;
        struct name_counts values; /* how often each was stated */
    } on[TOPIC_COUNT];
};

void statements_add(struct statements *statements, enum topic topic, enum provenance provenance,
                    const char *value);

/* Sorts the names, and frees them. */
void statements_add_list(struct statements *statements, enum topic topic, enum provenance provenance,
                         string_list *names);
void statements_merge(struct statements *into, const struct statements *more);
void statements_free(struct statements *statements);

/* How many different things were stated. */
static inline size_t statements_count(const struct statements *statements, enum topic topic)
{
    return statements->on[topic].values.counts.count;
}

/* The commonest, or NULL. */
const char *statements_usual(const struct statements *statements, enum topic topic);
