#include "jvm/telling.h"

#include "base/memory.h"
#include "base/text.h"

void add_plumbing_marks(struct needles *needles)
{
    static const char *const marks[] = {
        "$$",
        ".lambda$",
        "$lambda",
        ".access$",
        "$Proxy",
        "$default",
        "LambdaForm$",
        "Accessor",
        "$Holder.",
        ".stream.",
        ".reflect.Method.",
        "AccessController.",
        ".function.",
        "Iterable.forEach",
        "List.forEach",
        "Map.forEach",
        "MethodInvocation.proceed",
    };
    _Static_assert(COUNT_OF(marks) <= MOST_NEEDLES, "a mark is a bit");
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        needles_add(needles, marks[i]);
}

bool method_is_generic(const char *method)
{
    static const char *const methods[] = {
        "run",      "call",    "execute",  "exec",    "invoke",   "invoke0",       "apply",   "accept",
        "get",      "main",    "handle",   "doWork",  "doRun",    "process",       "proceed", "next",
        "test",     "<init>",  "<clinit>", "start",   "doStart",  "init",          "create",  "build",
        "doFilter", "service", "doHandle", "doScope", "doInvoke", "invokeSuspend",
    };
    return text_index_of(method, methods, COUNT_OF(methods)) >= 0;
}

bool method_calls_agents(const char *name)
{
    return *name == 's' && text_starts_with(name, "sun.instrument.InstrumentationImpl.");
}
