/* The stacks of a recording's timed runs under one numbering, each with what it says about its thread. */
#pragma once

#include "tree/catalog.h"

struct traced_stack {
    uint32_t traits, thread;
    uint32_t site; /* the innermost frame outside the JDK, or else the innermost Java one, or INTERN_NONE */
    uint32_t first_frame; /* in its run, of those that it does not share */
    uint32_t earlier;     /* the last stack before it that shares fewer, and so has the frames below those */
    uint8_t clues;
    bool parked : 1, ends_outside_jdk : 1;
};

enum { CPU_SOURCE, WALL_SOURCE, SOURCES };

struct traced_stacks {
    const struct catalog *catalog;
    const struct run *runs[SOURCES]; /* either may be NULL */
    uint32_t firsts[SOURCES];        /* the number of each one's first stack */
    ARRAY(struct traced_stack) all;
};

typedef ARRAY(uint32_t) frame_list;

struct traced_stacks traced_stacks_make(const struct catalog *catalog, const struct run *cpu,
                                        const struct run *wall);

/* Append a stack's frames, with its thread as the first. */
void traced_stacks_frames(const struct traced_stacks *stacks, uint32_t stack, frame_list *frames);

/* Whether two frames are one method, in whatever tier. Either may be INTERN_NONE. */
bool frames_are_alike(const struct catalog *catalog, uint32_t a, uint32_t b);

static inline const char *frame_name(const struct catalog *catalog, uint32_t frame)
{
    return frame == INTERN_NONE ? "" : intern_text(&catalog->frames.keys, frame);
}
