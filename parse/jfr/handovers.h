/* Which thread let which go on, as far as the JDK's events say so. */
#pragma once

#include "parse/jfr/clock.h"
#include "tree/trace.h"

void jfr_add_handovers(handover_list *handovers, struct jfr_chunk *chunk, const struct jfr_clock *clock);
