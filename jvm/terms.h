/* The categories of samples and frames. Each has a key, for JSON and options, and a label, for people. */
#pragma once

#include <stdbool.h>

struct term {
    const char *key, *label;
};

/* What a thread is for. */
enum role { ROLE_STARTUP, ROLE_APP, ROLE_C1, ROLE_C2, ROLE_GC, ROLE_VM, ROLE_COUNT };

static inline bool role_is_compiler(enum role role)
{
    return role == ROLE_C1 || role == ROLE_C2;
}

/* What a sample was doing. Each sample has exactly one. */
enum activity {
    ACTIVITY_OTHER,
    ACTIVITY_CLASS_LOADING,
    ACTIVITY_VERIFICATION,
    ACTIVITY_CLASS_INIT,
    ACTIVITY_LAMBDA_LINKAGE,
    ACTIVITY_OWN_CODE,
    ACTIVITY_FRAMEWORK,
    ACTIVITY_JDK,
    ACTIVITY_JIT,
    ACTIVITY_GC,
    ACTIVITY_DEOPTIMIZATION,
    ACTIVITY_VM,
    ACTIVITY_LAUNCH,
    ACTIVITY_WAITING,
    ACTIVITY_IDLE,
    ACTIVITY_COUNT
};

/* The first four are also the tiers. */
enum frame_type {
    FRAME_INTERPRETED,
    FRAME_C1,
    FRAME_C2,
    FRAME_JAVA, /* of unknown tier */
    FRAME_INLINED,
    FRAME_JVM,
    FRAME_NATIVE,
    FRAME_KERNEL,
    FRAME_TYPE_COUNT
};

/* The tier of a sample's leaf. A sample that ends outside Java has TIER_NONE. */
enum tier { TIER_INTERPRETED, TIER_C1, TIER_C2, TIER_UNKNOWN, TIER_COUNT, TIER_NONE = TIER_COUNT };

/* Whose code a frame is. */
enum origin { ORIGIN_NATIVE, ORIGIN_JDK, ORIGIN_FRAMEWORK, ORIGIN_OWN };

extern const struct term role_terms[ROLE_COUNT];
extern const struct term activity_terms[ACTIVITY_COUNT];
extern const struct term frame_type_terms[FRAME_TYPE_COUNT];
extern const struct term tier_terms[TIER_COUNT];

/* The position of key in terms, or -1. */
int term_find(const struct term *terms, int count, const char *key);
