/*
 * What the only side, or the after side, could do to start sooner. A piece is given only if these recordings
 * support it, this JVM has it, and it is not in force already.
 */
#pragma once

#include "diff/result.h"

/* Add the few pieces that could save the most, in that order. */
void advise(note_list *notes, const struct result *result);
