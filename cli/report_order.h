/* Which entries come when. Their names give the order, but not every name in a history is a night's. */
#pragma once

#include "cli/report_source.h"

/* Leave out second names of an entry, such as a `latest` link, unless one is the baseline. */
void leave_out_aliases(source_list *sources, const char *baseline);

/* Returns the label of one whose place is a guess, or NULL. */
const char *order_sources(source_list *sources, const char *baseline);

/* Of ordered sources: they are the sides of one `jflame record`. */
bool were_recorded_together(const source_list *sources);
