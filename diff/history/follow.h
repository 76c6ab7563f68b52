/* Judges a history's entries, and then follows what runs through them: warm-up, regressions and methods. */
#pragma once

#include "diff/history/history.h"

/* Fails as history_judge does. */
int history_follow(struct history *history, struct error *err);
