/* A drawn flame graph need not say that its stacks were reversed. */
#pragma once

#include "tree/run_builder.h"

/* Fails if the frames in which threads begin are mostly far from the root. */
int refuse_reversed(const struct run_builder *run, struct error *err);
