#include "jvm/terms.h"

#include <string.h>

const struct term role_terms[ROLE_COUNT] = {
    [ROLE_STARTUP] = {"startup", "startup thread"},
    [ROLE_APP] = {"app", "app threads"},
    [ROLE_C1] = {"c1", "C1 compiler"},
    [ROLE_C2] = {"c2", "C2 compiler"},
    [ROLE_GC] = {"gc", "GC"},
    [ROLE_VM] = {"vm", "VM threads"},
};

const struct term activity_terms[ACTIVITY_COUNT] = {
    [ACTIVITY_OTHER] = {"other", "other"},
    [ACTIVITY_CLASS_LOADING] = {"class-loading", "class loading"},
    [ACTIVITY_VERIFICATION] = {"verification", "verification"},
    [ACTIVITY_CLASS_INIT] = {"class-initialization", "class initialisation"},
    [ACTIVITY_LAMBDA_LINKAGE] = {"lambda-linkage", "lambda linkage"},
    [ACTIVITY_OWN_CODE] = {"own-code", "own code"},
    [ACTIVITY_FRAMEWORK] = {"framework", "framework code"},
    [ACTIVITY_JDK] = {"jdk", "JDK code"},
    [ACTIVITY_JIT] = {"jit", "JIT"},
    [ACTIVITY_GC] = {"gc", "GC"},
    [ACTIVITY_DEOPTIMIZATION] = {"deoptimization", "deoptimisation"},
    [ACTIVITY_VM] = {"vm", "VM work"},
    [ACTIVITY_LAUNCH] = {"launch", "the launch"},
    [ACTIVITY_WAITING] = {"waiting", "waiting"},
    [ACTIVITY_IDLE] = {"idle", "idle"},
};

const struct term frame_type_terms[FRAME_TYPE_COUNT] = {
    [FRAME_INTERPRETED] = {"interpreted", "interpreted"},
    [FRAME_C1] = {"c1", "C1"},
    [FRAME_C2] = {"c2", "C2"},
    [FRAME_JAVA] = {"unknown", "Java, tier unknown"},
    [FRAME_INLINED] = {"inlined", "inlined"},
    [FRAME_JVM] = {"jvm", "JVM (C++)"},
    [FRAME_NATIVE] = {"native", "native"},
    [FRAME_KERNEL] = {"kernel", "kernel"},
};

const struct term tier_terms[TIER_COUNT] = {
    [TIER_INTERPRETED] = {"interpreted", "interpreted"},
    [TIER_C1] = {"c1", "C1"},
    [TIER_C2] = {"c2", "C2"},
    [TIER_UNKNOWN] = {"unknown", "tier unknown"},
};

int term_find(const struct term *terms, int count, const char *key)
{
    for (int i = 0; i < count; i++)
        if (strcmp(terms[i].key, key) == 0)
            return i;
    return -1;
}
