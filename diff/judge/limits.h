/* --fail-over: how much growth beyond noise is allowed. Improvements never offset growth. */
#pragma once

#include "base/pattern.h"
#include "diff/judge/compare.h"
#include "diff/judge/verdict.h"

struct limit {
    char *text;         /* as the user wrote it, made printable */
    char *what;         /* NULL for everything */
    measure_id measure; /* the only one to judge, if stated */
    int role, activity; /* that `what` names, or -1 */
    pattern_list frames;
    bool is_time; /* or of classes, a number of them */
    bool of_classes;
    double allowed; /* milliseconds, or a share of the before side */
};

typedef ARRAY(struct limit) limit_list;

/* Why a limit cannot be judged. */
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_NO_READY,
    OBSTACLE_NO_PROFILES,
    OBSTACLE_NOT_TIME,
    OBSTACLE_NO_INTERVAL,
    OBSTACLE_NO_MATCH,
    OBSTACLE_NO_CLASSES,
    OBSTACLE_UNSEEN,
};

/* From best to worst. The middle two are both "undecided", but only one in doubt fails. */
enum limit_standing { LIMIT_WITHIN, LIMIT_OPEN, LIMIT_IN_DOUBT, LIMIT_EXCEEDED };

/* Why a limit is in doubt. */
enum doubt { DOUBT_LIKELY_EXCESS, DOUBT_PARK, DOUBT_UNFIT };

/* As many as a sentence can list. */
enum { MOST_CAUSES = 3 };

struct limit_outcome {
    const struct limit *limit;
    enum obstacle obstacle;
    enum limit_standing standing;
    enum doubt doubt;
    bool of_ready;                             /* time to Ready was judged, and not the profiles */
    measure_id measure;                        /* in which it came closest, or was exceeded most */
    double before, growth, allowed;            /* the growth is that beyond noise */
    double change, most;                       /* as measured, and the most that it may be */
    const struct finding *causes[MOST_CAUSES]; /* the first of the decision's that grew within it, or NULL */
    char *text;                                /* which diff/words adds last */
};

typedef ARRAY(struct limit_outcome) outcome_list;

struct limit_outcomes {
    outcome_list judged; /* all of them, or none */
    enum limit_standing worst;
    struct limit_outcome blocked; /* the first that has an obstacle, if any does */
};

/* What limits are judged on. */
struct limit_evidence {
    const struct tree *tree;
    const struct comparison *comparisons; /* by measure */
    const struct ready_change *ready;
    const struct decision *decision;
    const struct fitness *fitness;
};

struct limit_outcomes judge_limits(const limit_list *limits, const struct limit_evidence *evidence);
