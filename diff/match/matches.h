/* Finds the work that only changed its name or got a wrapper, as after a JDK upgrade or with a shaded
 * package. */
#pragma once

#include "tree/tree.h"

/* NULL if there is none. */
struct matches *find_matches(const struct tree *tree);
