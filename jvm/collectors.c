#include "jvm/collectors.h"

#include <strings.h>

#include "base/memory.h"
#include "jvm/frame_rules.h"

/* Where a run shows several, the last counts. Serial is first because old collectors share its classes. */
const struct collector collectors[] = {
    {
        .name = "Serial",
        .log_line = "Using Serial",
        .flag = "-XX:+UseSerialGC",
        .jfr_prefix = "SerialOld",
        /* G1 and Parallel borrow its mark-sweep code, so only its heap classes name it. */
        .frames = "DefNewGeneration::* GenCollectedHeap::* SerialHeap::* TenuredGeneration::* "
                  "SerialFullGC::* VM_GenCollect* VM_Serial*",
        .picked_when = "below 2 CPUs or 1,792 MB",

    },
    {
        .name = "CMS",
        .log_line = "Using Concurrent Mark Sweep",
        .flag = "-XX:+UseConcMarkSweepGC",
        .jfr_prefix = "ConcurrentMarkSweep",
        .frames = "ConcurrentMarkSweepThread::* ConcurrentMarkSweepGeneration::* CMSCollector::* CMSHeap::* "
                  "ParNewGeneration::* ParNewGenTask::* VM_CMS*",
        .threads = {{"CMS Main Thread"}, {"CMS Thread*"}},
    },
    {
        .name = "Parallel",
        .log_line = "Using Parallel",
        .flag = "-XX:+UseParallelGC",
        .jfr_prefix = "ParallelOld",
        .frames =
            "ParallelScavengeHeap::* PSScavenge::* PSParallelCompact::* PSPromotionManager::* PSCardTable::* "
            "ScavengeRootsTask::* ParCompactionManager::* GCTaskThread::run VM_Parallel*",
        .threads = {{"GC task thread*", .is_worker = true}, {"ParGC Thread*", .is_worker = true}},
        .worker_per_cpu = true,
    },
    {
        .name = "G1",
        .log_line = "Using G1",
        .flag = "-XX:+UseG1GC",
        .jfr_prefix = "G1",
        .frames = "G1Collected* G1Concurrent* G1Evacuate* G1ParScan* G1CM* G1Service* G1Young* "
                  "G1FullCollector* G1RemSet* G1BarrierSet* G1Alloc* VM_G1*",
        .threads = {{"G1 *"}},
        .worker_per_cpu = true,
    },
    {
        .name = "ZGC",
        .log_line = "Using The Z Garbage Collector",
        .flag = "-XX:+UseZGC",
        .jfr_prefix = "Z",
        .frames = "ZDirector::* ZDriver* ZMark* ZRelocate* ZBarrier* ZHeap::* ZCollectedHeap::* ZThread::* "
                  "ZGeneration* XDriver* XMark* XBarrier*",
        .threads = {{"[ZX]Worker*", .is_worker = true},
                    {"[ZX]Driver*"},
                    {"[ZX]Director"},
                    {"[ZX]Stat"},
                    {"[ZX]Un[cm]*er"}},
    },
    {
        .name = "Shenandoah",
        .log_line = "Using Shenandoah",
        .flag = "-XX:+UseShenandoahGC",
        .jfr_prefix = "Shenandoah",
        .frames = "ShenandoahHeap::* ShenandoahControlThread::* ShenandoahConcurrent* ShenandoahMark* "
                  "ShenandoahRuntime::* VM_Shenandoah*",
        .threads = {{"Shenandoah GC*", .is_worker = true, .name = "Shenandoah GC Thread"}, {"Shenandoah *"}},
    },
};

_Static_assert(COUNT_OF(collectors) <= MOST_COLLECTORS, "each needs a bit of the traits");
const size_t collector_count = COUNT_OF(collectors);

const struct collector *collector_named(const char *name)
{
    EACH_COLLECTOR (collector)
        if (strcasecmp(name, collector->name) == 0)
            return collector;
    return NULL;
}

uint32_t collector_trait(const struct collector *collector)
{
    return (uint32_t)TRAIT_FIRST_COLLECTOR << (collector - collectors);
}

const struct collector *collector_of_traits(uint32_t traits)
{
    const struct collector *found = NULL;
    EACH_COLLECTOR (collector)
        if (traits & collector_trait(collector))
            found = collector;
    return found;
}
