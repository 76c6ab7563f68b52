#include "jvm/telling.h"

#include "base/memory.h"
#include "base/text.h"

bool name_is_plumbing(const char *name)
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
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text_contains(name, marks[i]))
            return true;
    return false;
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
