/*
 * After Ready, a startup thread parks until the recording ends, and collapsed stacks do not say which wait
 * came last. Where the JVM table does not know the frame, a long untimed wait that is in every run is
 * presumed to be that park.
 */
#pragma once

#include "diff/judge/trial.h"

/* Leave such waits out of the trial. Returns the name of the frame that waits longest, or INTERN_NONE. */
uint32_t leave_out_unknown_waits(struct trial *trial);
