/* Where the stacks of a part of a run go in a tree, worked out without the tree and so on any core. */
#pragma once

#include "tree/tree.h"

struct router {
    uint32_t role_names[ROLE_COUNT];
    bool by_role, by_thread, reverse;
    const bool *in_focus; /* by name; NULL without a focus */
};

/* Whether neighbouring stacks lose the start that they have in common. */
static inline bool router_unshares(const struct router *router)
{
    return router->reverse || router->in_focus;
}

/* One node down. */
struct hop {
    uint32_t name;
    uint8_t kind, type, activity;
};

struct route {
    struct leaf leaf;         /* without its node */
    uint32_t stack;           /* its place in the run */
    uint32_t kept;            /* nodes of the previous route's path, the root included */
    uint32_t first_hop, hops; /* from there; a stack that is out of focus has none, and keeps nothing */
};

struct routes {
    ARRAY(struct route) stacks;
    ARRAY(struct hop) hops;
};

/* Replaces what `routes` held. Weights stay in the file's own unit. */
void routes_find(struct routes *routes, const struct router *router, const struct reading *reading,
                 const struct run_part *part);
void routes_free(struct routes *routes);
