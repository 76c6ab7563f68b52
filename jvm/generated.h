/* Removes the parts of frame and thread names that change from run to run: addresses, hashes and counters. */
#pragma once

#include "base/text.h"

/* The compiled rules. Threads may share them. */
struct generated;

struct generated *generated_new(void);
void generated_free(struct generated *rules);

/* A quick test. Where it fails, stripping changes nothing. */
bool generated_may_be_in(const struct generated *rules, const char *frame);

/* A Java name must be dotted already. */
void generated_strip_frame(struct generated *rules, struct text *name);

/* Drop hashes and addresses; if `pooled`, numbers too, so `http-nio-8080-exec-3` is `http-nio-exec`. */
void generated_strip_thread(struct generated *rules, struct text *name, bool pooled);
