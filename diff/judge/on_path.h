/* What the path and the other measures say about each other. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/scores.h"

/*
 * Where another thread has become the slower one, its unchanged work joins the path and the first one's
 * leaves it. Dismiss what the path shows as changed though the threads' wall time does not.
 */
void dismiss_swapped_work(struct scores *scores);

/*
 * Whether a finding on the path is only time whose cause was seen on one side and not on the other: it is in
 * gaps, and the path as a whole did not change with it.
 */
bool is_lost_trail(const struct trial *trial, const struct finding *finding);

/* Say of each finding in cpu or on the path whether Ready waited for it. */
void place_findings(const struct tree *tree, finding_list *findings);
