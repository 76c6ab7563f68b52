#include "parse/jfr/identity.h"

#include "parse/jfr/events.h"

struct check {
    int64_t *pid, *launch;
    bool agrees;
};

static bool agree(int64_t *known, int64_t stated)
{
    if (!*known)
        *known = stated;
    return !stated || *known == stated;
}

static void on_jvm(void *context, const struct jfr_record *event, int variant)
{
    struct check *check = context;
    check->agrees &= agree(check->pid, jfr_number(event, FIELD_PID)) &&
                     agree(check->launch, jfr_number(event, FIELD_JVM_START_TIME));
}

bool jfr_identity_agrees(struct jfr_identity *identity, struct jfr_chunk *chunk, bool by_async_profiler)
{
    struct check check = {&identity->pid,
                          by_async_profiler ? &identity->launch_by_async_profiler : &identity->launch_by_jdk,
                          true};
    jfr_chunk_visit(chunk, &(struct jfr_handler){"jdk.JVMInformation", on_jvm}, 1, &check);
    return check.agrees;
}
