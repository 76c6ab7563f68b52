/* The sentences that sum up a history. Each is a new string. */
#pragma once

#include "diff/history/history.h"

/* How things stand after the latest entry, which may be as they stood before it. */
char *history_headline(const struct history *history);

/* Whether that is good news or bad. */
enum verdict history_tone(const struct history *history);

/* What was compared with what. */
char *history_description(const struct history *history);

/* For a short summary: the open regressions, and then the latest fixes and gains by drift. */
string_list history_in_brief(const struct history *history);

/* An entry's own verdict, or why it has none. */
char *entry_headline(const struct history_entry *entry);

/* "Drift from A to B. " and the headline. */
char *drift_headline(const struct history *history, const struct step *drift);

/* "Open since A: " or "Fixed in B, open since A: ", and what grew. */
char *regression_headline(const struct history *history, const struct regression *regression);
