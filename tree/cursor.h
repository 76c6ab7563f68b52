/* Steps through the stacks of a part of a run, keeping for each frame what the frames up to it imply. */
#pragma once

#include "tree/catalog.h"
#include "tree/run_part.h"

struct cursor_frame {
    uint32_t spelling;
    uint32_t traits;           /* of this frame and all its callers */
    uint32_t method, outsider; /* spellings of the innermost Java frame, and the innermost outside the JDK */
    union context context;
};

struct cursor {
    const struct catalog *catalog;
    const struct run_part *part;
    size_t next_stack, next_frame;

    ARRAY(struct cursor_frame) frames;
    size_t shared;   /* frames in common with the previous stack */
    size_t lead;     /* frames before the code: the thread, and scheduling marks */
    uint32_t thread; /* its spelling, or INTERN_NONE */
    double weight;
    enum state state; /* if the run has states */
};

struct cursor cursor_start(const struct catalog *catalog, const struct run_part *part);

/* Returns false after the last stack, and then holds nothing. */
bool cursor_next(struct cursor *cursor);

/* Whether the frames say that the thread is off the CPU, if the stack is from a wall profile. */
bool cursor_is_parked(const struct cursor *cursor);

/* The last frame, or a blank one if the stack is empty. */
static inline const struct cursor_frame *cursor_leaf(const struct cursor *cursor)
{
    static const struct cursor_frame blank = {
        .spelling = INTERN_NONE, .method = INTERN_NONE, .outsider = INTERN_NONE};
    return cursor->frames.count ? &ARRAY_LAST(cursor->frames) : &blank;
}
