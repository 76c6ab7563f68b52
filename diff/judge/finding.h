/* One change beyond noise, at the frame, role, activity or tier that best explains it. */
#pragma once

#include "tree/tree.h"

enum finding_kind {
    FINDING_ROLE,
    FINDING_ACTIVITY,
    FINDING_TIER,
    FINDING_FRAME,
    FINDING_OVERALL,
    FINDING_KIND_COUNT
};

/* Whether Ready waited for it. */
enum path_place { PATH_UNKNOWN, PATH_ON, PATH_OFF };

struct finding {
    enum finding_kind kind;
    measure_id measure;
    uint32_t id;    /* the role, activity, tier or name */
    enum role role; /* where most of the change is; ROLE_COUNT for all threads */

    double before, after; /* means per run */
    double low, high;     /* the 95% interval of after - before */
    double shares[2];     /* of a tier: its share of the Java samples, before and after */

    enum path_place place;
    bool starved; /* of an overall one: it is the time runnable without a CPU */

    uint8_t owner;    /* of its leaves, in its comparison's claims */
    double explained; /* the change within those leaves; these never overlap, as before and after may */

    /* Of a frame. */
    ARRAY(uint32_t) path;   /* names, from the bottom of the heaviest stack up to the frame */
    ARRAY(uint32_t) chain;  /* the own frames on that stack that carry the change */
    uint32_t time_in;       /* the callee in which the time goes, or INTERN_NONE */
    enum activity activity; /* of most of the change */
    bool partial; /* before and after count only its time in that callee; of a group, what others left */

    /* In words, which diff/words adds last. `name` is for scripts and `label` for people; `title` is shorter;
     * `detail` may be empty. */
    const char *name, *label;
    char *title, *change, *figures, *interval, *detail;
};

typedef ARRAY(struct finding) finding_list;

extern const char *const finding_kind_keys[FINDING_KIND_COUNT];

/* One method grew on one kind of thread and shrank on the other. */
static inline bool findings_are_one_move(const struct finding *a, const struct finding *b)
{
    return a->kind == FINDING_FRAME && b->kind == FINDING_FRAME && a->id == b->id &&
           a->measure == b->measure && a->role != b->role && a->explained * b->explained < 0;
}

void finding_free(struct finding *finding);
void finding_list_free(finding_list *findings);
