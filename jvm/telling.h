/* Which Java names tell a reader something. */
#pragma once

#include <stdbool.h>

#include "base/needles.h"

/* Generated code, bridges and dispatch: frames that pass a call on without saying what it is for. */
void add_plumbing_marks(struct needles *needles);

/* A method such as `run` or `execute`, which means nothing without its class. */
bool method_is_generic(const char *method);

/* One through which the JVM hands a class, or the start, to Java agents. */
bool method_calls_agents(const char *name);
