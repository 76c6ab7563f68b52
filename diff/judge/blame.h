/* From the feature that stands out most, often a JDK leaf or a whole activity, to one to act on. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/scores.h"

/* Claim the change that `anchor` shows for finding->owner, and say what it is and which frames carry it. */
void blame(struct trial *trial, const struct scores *scores, uint32_t anchor, struct finding *finding);
