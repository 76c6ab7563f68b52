/* The sentences that sum up a history. */
#pragma once

#include "diff/history/history.h"

/* New strings: the latest entry's name with its verdict or its error; and what was compared with what. */
char *history_headline(const struct history *history);
char *history_description(const struct history *history);

/* A new string: "Drift from A to B. " and the headline. */
char *drift_headline(const struct history *history, const struct step *drift);
