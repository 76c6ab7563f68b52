/* The syntax of one frame of collapsed stacks: name_[j], [name tid=N] or [CPU-3]. */
#pragma once

#include "tree/frames.h"

struct recorded_frame collapsed_bracketed_frame(const char *text, size_t length);

/* The frame borrows the text. */
static inline struct recorded_frame collapsed_frame(const char *text, size_t length)
{
    enum { SUFFIX = sizeof "_[j]" - 1 };
    /* One more than the type, so that other letters give 0. */
    static const uint8_t types[UINT8_MAX + 1] = {['0'] = FRAME_INTERPRETED + 1,
                                                 ['1'] = FRAME_C1 + 1,
                                                 ['j'] = FRAME_C2 + 1,
                                                 ['i'] = FRAME_INLINED + 1,
                                                 ['k'] = FRAME_KERNEL + 1};
    if (length < 3 || text[length - 1] != ']')
        return code_frame(text, length, FRAME_NATIVE);
    uint8_t type = types[(uint8_t)text[length - 2]];
    if (type && length > SUFFIX && memcmp(text + length - SUFFIX, "_[", 2) == 0)
        return code_frame(text, length - SUFFIX, type - 1);
    return *text == '[' ? collapsed_bracketed_frame(text, length) : code_frame(text, length, FRAME_NATIVE);
}
