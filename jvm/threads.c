#include "jvm/threads.h"

#include <ctype.h>
#include <fnmatch.h>

#include "base/memory.h"
#include "base/text.h"
#include "jvm/collectors.h"
#include "jvm/frame_rules.h"

/* Profilers bracket these too, where a stack could not be walked or a symbol is missing. */
static const char *const not_threads[] = {
    "unknown*",
    "not_walkable*",
    "break_*",
    "deoptimization",
    "GC_active",
    "safepoint",
    "no_Java_frame",
    "no_class_load",
    "thread_exit",
    "skipped",
    "frame_buffer_overflow",
    "storage_overflow",
    "truncated",
    "*.so",
    "*.so.*",
    "kernel.kallsyms",
    "vdso",
    "no stack",
};

/* Linux cuts names to 15 bytes, so patterns stay within that. The first match wins. */
static const struct {
    const char *pattern;
    struct thread_identity identity;
} named_threads[] = {
    {"main", {.role = ROLE_STARTUP}},
    {"DestroyJavaVM", {.role = ROLE_STARTUP}},
    {"C1 Comp*", {.role = ROLE_C1, .name = "C1 CompilerThread"}},
    {"C2 Comp*", {.role = ROLE_C2, .name = "C2 CompilerThread"}},
    {"JVMCI*", {.role = ROLE_C2, .name = "JVMCI CompilerThread"}},
    {"GC Thread*", {.role = ROLE_GC, .gc_worker = true}},
    {"Gang worker*", {.role = ROLE_GC, .gc_worker = true}},
    {"RuntimeWorker*", {.role = ROLE_GC}},
    {"VM Thread", {.role = ROLE_VM}},
    {"VM Periodic Tas*", {.role = ROLE_VM, .name = "VM Periodic Task"}},
    {"Monitor Deflati*", {.role = ROLE_VM, .name = "Monitor Deflation"}},
    {"Notification Th*", {.role = ROLE_VM, .name = "Notification Thread"}},
    {"Signal Dispatch*", {.role = ROLE_VM, .name = "Signal Dispatcher"}},
    {"Reference Handl*", {.role = ROLE_VM, .name = "Reference Handler"}},
    {"Service Thread", {.role = ROLE_VM}},
    {"Sweeper thread", {.role = ROLE_VM}},
    {"Attach Listener", {.role = ROLE_VM}},
    {"Finalizer", {.role = ROLE_VM}},
    {"Common-Cleaner", {.role = ROLE_VM}},
    {"JFR *", {.role = ROLE_VM}},
    /* OpenJ9's. It has one optimising compiler. */
    {"JIT Compilation*", {.role = ROLE_C2, .name = "JIT Compilation Thread"}},
    {"JIT Diagnostic*", {.role = ROLE_C2, .name = "JIT Compilation Thread"}},
    {"JIT[ -]Sampler*", {.role = ROLE_VM, .name = "JIT-SamplerThread"}},
    {"IProfiler", {.role = ROLE_VM}},
    {"JIT IProfiler", {.role = ROLE_VM, .name = "IProfiler"}},
    {"GC Worker", {.role = ROLE_GC}},
    {"Concurrent Mark*", {.role = ROLE_GC, .name = "Concurrent Mark Helper"}},
    {"Finalizer threa*", {.role = ROLE_VM, .name = "Finalizer thread"}},
};

/* fnmatch is slow, so the start of the pattern turns most names away. */
static bool matches(const char *pattern, const char *name)
{
    bool may = *pattern == '*'   ? strchr(name, pattern[1]) != NULL
               : *pattern == '[' ? memchr(pattern, *name, strcspn(pattern, "]")) != NULL
                                 : *pattern == *name;
    return may && fnmatch(pattern, name, 0) == 0;
}

bool thread_name_is_placeholder(const char *name, size_t length)
{
    char copy[128];
    if (length >= sizeof copy)
        return false;
    memcpy(copy, name, length);
    copy[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(not_threads); i++)
        if (matches(not_threads[i], copy))
            return true;
    return false;
}

static struct thread_identity identify_by_name(const char *name, uint32_t traits)
{
    for (size_t i = 0; *name && i < COUNT_OF(named_threads); i++)
        if (matches(named_threads[i].pattern, name))
            return named_threads[i].identity;
    EACH_COLLECTOR (collector) {
        for (size_t i = 0; *name && i < MOST_COLLECTOR_THREADS; i++) {
            const struct collector_thread *thread = &collector->threads[i];
            if (thread->pattern && matches(thread->pattern, name))
                return (struct thread_identity){ROLE_GC, collector_trait(collector), thread->name,
                                                thread->is_worker};
        }
    }
    bool runs_no_java = !(traits & TRAIT_JAVA) && (traits & TRAIT_HOTSPOT || strcmp(name, "java") == 0);
    bool anonymous = !*name || strcmp(name, "java") == 0;
    return (struct thread_identity){.role = runs_no_java && anonymous ? ROLE_VM : ROLE_APP};
}

struct thread_identity thread_identify(const char *name, uint32_t traits)
{
    struct thread_identity identity = identify_by_name(name, traits);
    if (traits & TRAIT_STARTUP)
        identity.role = ROLE_STARTUP;
    else if (traits & TRAIT_C1)
        identity.role = ROLE_C1;
    /* A compiler thread that only ever waited shows no compiler; its name may. */
    else if (traits & TRAIT_C2 || (traits & TRAIT_COMPILER && identity.role != ROLE_C1))
        identity.role = ROLE_C2;
    else if (traits & TRAIT_GC_THREAD)
        identity.role = ROLE_GC;
    else if (traits & TRAIT_VM_THREAD)
        identity.role = ROLE_VM;
    if (identity.role == ROLE_STARTUP)
        identity.name = "main";
    return identity;
}
