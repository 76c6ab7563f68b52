#include "jvm/telling.h"

#include "base/haystack.h"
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
    struct haystack haystack;
    haystack_init(&haystack, name);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (haystack_holds(&haystack, marks[i]))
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
