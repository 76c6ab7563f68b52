/* Questions about the places that outputs go to. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

bool is_same_file(const char *path, const char *other);

/* "-", or another name of standard output. */
bool is_stdout(const char *path);

bool stdout_takes_color(void);

/* A terminal, a pipe or a device, which cannot be replaced, only written to. */
bool is_stream(const char *path);

/* A new string: the relative address at which the file `from` finds the file `to`. Neither need exist yet. */
char *link_between(const char *from, const char *to);

/* Fails if an output cannot be written there. The folder `into`, which may be NULL, is not made yet. */
int require_place(const char *path, const char *into, struct error *err);
