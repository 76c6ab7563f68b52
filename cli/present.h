/* What `render` and `diff` share: from paths to written outputs and a summary. */
#pragma once

#include "cli/settings.h"

/*
 * `paths` has one list a side. With settings->read.two_counts, the first list's only file holds both sides.
 * `stem` names the default outputs. Returns an exit status, or -1.
 */
int present_sides(const struct settings *settings, const argument_list *paths, int side_count,
                  const char *stem, struct error *err);
