/* Which of a chunk's events are samples, of what, and how heavy. */
#pragma once

#include "parse/jfr/clock.h"
#include "parse/jfr/streams.h"

int jfr_samples_add(struct jfr_streams *streams, struct jfr_chunk *chunk, const struct jfr_settings *settings,
                    const struct jfr_clock *clock, struct error *err);
