/* Which Java names tell a reader something. */
#pragma once

#include <stdbool.h>

/* Generated code, bridges and dispatch: frames that pass a call on without saying what it is for. */
bool name_is_plumbing(const char *name);

/* A method such as `run` or `execute`, which means nothing without its class. */
bool method_is_generic(const char *method);
