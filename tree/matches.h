/* Frames that one side has and the other lacks, though both do the work. With these, they make one box. */
#pragma once

#include "base/intern.h"

/* A lone frame is on one side only, or nearly, and too large for that to be chance. */
enum standing { STANDING_SHARED, STANDING_LONE, STANDING_WRAPPER, STANDING_NEEDLESS };

/* A wrapper reaches the old work within this many frames of reflection and the like. */
enum { WRAPPER_REACH = 8 };

struct call {
    uint32_t caller, callee; /* names; the first frame's caller is INTERN_NONE */
};

struct matches {
    size_t count;        /* of the names that were known */
    uint32_t *names;     /* what each is called on the after side */
    uint8_t *standings;  /* a needless one is left out of every stack; a wrapper, where it stands within: */
    struct intern calls; /* those that the other side makes directly */
};

static inline uint32_t matches_name(const struct matches *matches, uint32_t name)
{
    return matches && name < matches->count ? matches->names[name] : name;
}

static inline enum standing matches_standing(const struct matches *matches, uint32_t name)
{
    return matches && name < matches->count ? matches->standings[name] : STANDING_SHARED;
}

/* Like the two above, it takes NULL for none. */
void matches_free(struct matches *matches);
