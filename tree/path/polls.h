/* A thread that sleeps, looks, and sleeps again may be waiting for another, though nothing wakes it. */
#pragma once

#include "tree/path/spans.h"

/* When the loop of sleeps began that this wait is one of; infinite if there is none. */
double poll_began(const struct spans *spans, const struct thread_spans *thread, const struct span *wait);

/* Whether another of its sleeps follows. */
bool poll_goes_on(const struct spans *spans, const struct thread_spans *thread, const struct span *wait);

/* Whether it is one of a loop and shorter than the one before, so that the thread never woke from it. */
bool poll_was_cut(const struct spans *spans, const struct thread_spans *thread, const struct span *wait);
