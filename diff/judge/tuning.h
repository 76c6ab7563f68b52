/* What `jflame tune` found: remedies, each measured against the start as it is. */
#pragma once

#include "diff/judge/ready.h"
#include "diff/judge/verdict.h"

/* Besides memory, which is measured. */
enum cost { COST_ARCHIVE, COST_PEAK_SPEED, COST_PAUSES, COST_CPUS, COST_COUNT };

/* Remedies of one kind exclude each other. */
enum remedy_kind {
    REMEDY_ARCHIVE,
    REMEDY_COMPILER,
    REMEDY_COLLECTOR,
    REMEDY_HEAP,
    REMEDY_METASPACE,
    REMEDY_CPUS,
    REMEDY_COMBINED
};

/* It owns its strings. */
struct remedy {
    enum remedy_kind kind;
    char *name;
    string_list flags;
    unsigned costs; /* a bit for each */
    int cpus;       /* these two replace the start's, unless 0 */
    double cpu_limit;

    char *failure; /* why it could not be measured, or NULL */
    struct ready_change ready;
    size_t starts;
    double memory_before, memory_after; /* resident bytes at Ready; 0 if unknown */
    bool is_confirmed;                  /* its figures are from starts that had no part in choosing it */
};

typedef ARRAY(struct remedy) remedy_list;

/* A remedy that does not suit this start. Both are literals. */
struct omission {
    const char *name, *reason;
};

struct tuning {
    char *label, *jdk; /* the latter may be NULL */
    remedy_list remedies;
    ARRAY(struct omission) omissions;
    double seconds;       /* to Ready, as it is */
    char *archive;        /* the path at which it was kept, or NULL */
    string_list training; /* the flags of each run that wrote it */
    bool has_nested_jars, was_cut_short;
    size_t starts;
    double took_ms;
};

void remedy_free(struct remedy *remedy);
void tuning_free(struct tuning *tuning);

/* As a share of the time to Ready. */
static inline double remedy_change(const struct remedy *remedy)
{
    return remedy->ready.judged ? remedy->ready.after / remedy->ready.before - 1 : 0;
}

static inline bool remedy_costs(const struct remedy *remedy, enum cost cost)
{
    return remedy->costs >> cost & 1;
}

enum verdict remedy_verdict(const struct remedy *remedy);

/* Its whole interval is a gain, of a size worth a flag. That is less than its verdict needs. */
bool remedy_wins(const struct remedy *remedy);

/* Whether it might still be shown to win. */
bool remedy_has_hope(const struct remedy *remedy);

/* Best first; but one that was confirmed goes before one that luck may have flattered. */
void tuning_rank(struct tuning *tuning);

/* Once ranked: the best that is confirmed to be faster and has none of these costs, or NULL. */
const struct remedy *tuning_best(const struct tuning *tuning, unsigned unwanted_costs);
