/* The syntax of one frame of collapsed stacks: name_[j], [name tid=N] or [CPU-3]. */
#pragma once

#include "tree/frames.h"

/* The frame borrows the text. */
struct recorded_frame collapsed_frame(const char *text, size_t length);
