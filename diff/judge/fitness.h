/* Whether the runs can be judged by. An odd one is left out, since it would widen the noise and hide a
 * change. */
#pragma once

#include "tree/tree.h"

/* Why the lack of a finding says nothing. Of several, the last in this list is told. */
enum flaw {
    FLAW_NONE,
    FLAW_HINGES,
    FLAW_SCATTERED,
    FLAW_SLOW_START,
    FLAW_WINDOW,
    FLAW_CUT_SHORT,
    FLAW_NOT_READY
};

struct odd_run {
    const struct recording *recording;
    measure_id measure; /* MEASURE_UNSTATED for a time to Ready, and then only that is left out */
    double factor;      /* over the median of its side */
    int side;
};

struct fitness {
    bool leaves_out_suspects; /* given */
    ARRAY(struct odd_run) odd;
    struct odd_run suspect; /* it stands apart from its repeats, but not so far as to be odd; or zeroed */
    enum flaw flaw;
    int side; /* that has the flaw */
    bool window_cuts[MAX_SIDES];
    struct odd_run least, most; /* of a scattered side; a slow start is `most` */
};

/* Add the odd profiles. Fails if both sides look like two kinds of profile each. */
int fitness_check_profiles(struct fitness *fitness, const struct plan *plan, const struct tree *tree,
                           struct error *err);

/* A new side, without the recordings that are odd. */
struct side fitness_keep(const struct fitness *fitness, const struct side *side);

/* Take the odd times to Ready out of the tree's facts, and note the flaws of what is left. */
void fitness_check_rest(struct fitness *fitness, struct tree *tree, const struct side *sides);
