/* The methods that findings named, followed from entry to entry. */
#pragma once

#include "diff/history/history.h"

/* Choose the methods, and have each entry weighed. */
void methods_follow(struct history *history);

/* For an examiner: whether an entry's `weights` lack a method, and add them from a tree of its own. */
bool methods_unweighed(const struct history *history, size_t entry);
void methods_weigh(const struct history *history, size_t entry, const struct tree *tree);

/* An entry's time in the method and its callees, as a mean per run. False if it is not known there. */
bool method_weight(const struct history_entry *entry, const struct followed_method *method, double *weight);
