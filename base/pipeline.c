/*
 * Items wait in a ring between work and commit. A worker never waits for its turn: it leaves its item ready
 * and goes on, and whoever finds the oldest item ready commits all that are.
 */
#include "base/pipeline.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/task.h"

enum { SLOTS_A_WORKER = 3 };

struct slot {
    void *item;
    bool ready;
};

struct crew {
    const struct pipeline *pipeline;
    struct slot *ring;
    size_t slots;
    pthread_mutex_t taking; /* guards `taken` */
    pthread_mutex_t state;  /* guards `ready`, `committed` and `committing` */
    pthread_cond_t slot_freed;
    size_t taken, committed;
    bool committing;
    atomic_bool stopped;
};

static struct slot *take_item(struct crew *crew)
{
    pthread_mutex_lock(&crew->taking);
    pthread_mutex_lock(&crew->state);
    while (crew->taken - crew->committed == crew->slots)
        pthread_cond_wait(&crew->slot_freed, &crew->state);
    pthread_mutex_unlock(&crew->state);
    struct slot *slot = &crew->ring[crew->taken % crew->slots];
    bool took = !crew->stopped && crew->pipeline->take(crew->pipeline->context, slot->item);
    crew->taken += took;
    pthread_mutex_unlock(&crew->taking);
    return took ? slot : NULL;
}

static void hand_in(struct crew *crew, struct slot *finished)
{
    pthread_mutex_lock(&crew->state);
    finished->ready = true;
    for (struct slot *oldest;
         !crew->committing && (oldest = &crew->ring[crew->committed % crew->slots])->ready;) {
        crew->committing = true;
        pthread_mutex_unlock(&crew->state);
        if (!crew->stopped && !crew->pipeline->commit(crew->pipeline->context, oldest->item))
            crew->stopped = true;
        pthread_mutex_lock(&crew->state);
        crew->committing = oldest->ready = false;
        crew->committed++;
        pthread_cond_signal(&crew->slot_freed);
    }
    pthread_mutex_unlock(&crew->state);
}

static void *run_worker(void *shared)
{
    struct crew *crew = shared;
    for (struct slot *slot; (slot = take_item(crew));) {
        crew->pipeline->work(crew->pipeline->context, slot->item);
        hand_in(crew, slot);
    }
    return NULL;
}

void pipeline_run(const struct pipeline *pipeline, unsigned workers)
{
    struct crew crew = {
        .pipeline = pipeline,
        .slots = workers > 1 ? (size_t)workers * SLOTS_A_WORKER : 1,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .state = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
    };
    crew.ring = memory_zeroed(crew.slots, sizeof *crew.ring);
    for (size_t i = 0; i < crew.slots; i++)
        crew.ring[i].item = memory_zeroed(1, pipeline->item_size);
    /* A helper that fails to start costs only speed. */
    struct task *helpers = memory_zeroed(workers, sizeof *helpers);
    for (unsigned i = 1; i < workers; i++)
        task_start(&helpers[i], run_worker, &crew);
    run_worker(&crew);
    for (unsigned i = 1; i < workers; i++)
        task_wait(&helpers[i]);
    for (size_t i = 0; i < crew.slots; i++) {
        if (pipeline->release)
            pipeline->release(crew.ring[i].item);
        free(crew.ring[i].item);
    }
    free(helpers);
    free(crew.ring);
}

unsigned pipeline_usable_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}
