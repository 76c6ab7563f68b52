/* The methods that findings named, followed from entry to entry. */
#pragma once

#include "diff/history/history.h"

/* Choose the methods, and have each entry weighed. */
void methods_follow(struct history *history);

/* For an examiner: whether `weights` lack any of the methods, and add those from a tree of one side. */
bool methods_unweighed(const method_list *methods, const json_t *weights);
void methods_weigh(const method_list *methods, const struct tree *tree, json_t *weights);

/* An entry's time in the method and its callees, as a mean per run. False if it is not known there. */
bool method_weight(const struct history_entry *entry, const struct followed_method *method, double *weight);
