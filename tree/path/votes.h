/* In how many of a side's runs a kind of thread could have ended a kind of wait. Chance seldom repeats. */
#pragma once

#include "base/intern.h"

struct vote {
    uint32_t runs, last_run;
};

struct votes {
    struct intern pairs;
    ARRAY(struct vote) counts;
    uint32_t runs; /* that have begun to vote */
    bool closed;   /* all have */
};

/* The share of the runs that agree, once all have voted. Until then this is a vote, and returns 1. */
double votes_agreement(struct votes *votes, const char *waiting_site, const char *thread);

void votes_init(struct votes *votes);
void votes_free(struct votes *votes);
