/* The course of a JVM's life: its launch, which thread let which go on, and its shutdown. */
#pragma once

#include "parse/jfr/clock.h"
#include "tree/run.h"

void jfr_add_course(struct recording *recording, struct jfr_chunk *chunk, const struct jfr_clock *clock);
