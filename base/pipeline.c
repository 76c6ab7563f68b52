/*
 * Items wait in a ring between work and commit. A worker never waits for its turn: it leaves its item ready
 * and goes on, and whoever finds the oldest item ready commits all that are.
 */
#include "base/pipeline.h"

#include <pthread.h>
#include <sched.h>

#include "base/memory.h"
#include "base/task.h"

enum { SLOTS_A_WORKER = 3 };

struct slot {
    void *item;
    bool ready;
};

struct crew {
    const struct pipeline *pipeline;
    struct cores *cores;
    ARRAY(struct task) helpers; /* the calling thread's to start */
    struct slot *ring;
    size_t slots;
    pthread_mutex_t taking; /* guards `taken` */
    pthread_mutex_t state;  /* guards `ready`, `committed` and `committing` */
    pthread_cond_t slot_freed;
    size_t taken, committed;
    bool committing;
    atomic_bool stopped;
};

static bool take_next(const struct pipeline *pipeline, size_t taken, void *item)
{
    if (pipeline->take)
        return pipeline->take(pipeline->context, item);
    size_t first = taken * pipeline->batch, end = first + pipeline->batch;
    *(struct range *)item = (struct range){first, end < pipeline->count ? end : pipeline->count};
    return first < pipeline->count;
}

static struct slot *take_item(struct crew *crew)
{
    pthread_mutex_lock(&crew->taking);
    pthread_mutex_lock(&crew->state);
    while (crew->taken - crew->committed == crew->slots)
        pthread_cond_wait(&crew->slot_freed, &crew->state);
    pthread_mutex_unlock(&crew->state);
    struct slot *slot = &crew->ring[crew->taken % crew->slots];
    if (!slot->item)
        slot->item = memory_zeroed(1, crew->pipeline->item_size);
    bool took = !crew->stopped && take_next(crew->pipeline, crew->taken, slot->item);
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
        if (!crew->stopped && crew->pipeline->commit &&
            !crew->pipeline->commit(crew->pipeline->context, oldest->item))
            crew->stopped = true;
        pthread_mutex_lock(&crew->state);
        crew->committing = oldest->ready = false;
        crew->committed++;
        pthread_cond_signal(&crew->slot_freed);
    }
    pthread_mutex_unlock(&crew->state);
}

static void work_on(struct crew *crew, struct slot *slot)
{
    crew->pipeline->work(crew->pipeline->context, slot->item);
    hand_in(crew, slot);
}

static void *help(void *shared)
{
    struct crew *crew = shared;
    for (struct slot *slot; (slot = take_item(crew));)
        work_on(crew, slot);
    crew->cores->busy--;
    return NULL;
}

/* A helper that fails to start costs only speed. */
static void hire(struct crew *crew, size_t most)
{
    struct cores *cores = crew->cores;
    while (crew->helpers.count < most && cores->busy + 1 < cores->count) {
        ARRAY_PUSH(crew->helpers, (struct task){0});
        if (++cores->busy >= cores->count || !task_start(&ARRAY_LAST(crew->helpers), help, crew)) {
            cores->busy--;
            crew->helpers.count--;
            return;
        }
    }
}

void pipeline_run(const struct pipeline *pipeline, struct cores *cores)
{
    if (!pipeline->take && !pipeline->count)
        return;
    struct cores alone = {1};
    cores = cores ? cores : &alone;
    struct crew crew = {
        .pipeline = pipeline,
        .cores = cores,
        .slots = cores->count > 1 ? (size_t)cores->count * SLOTS_A_WORKER : 1,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .state = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
    };
    crew.ring = memory_zeroed(crew.slots, sizeof *crew.ring);
    /* Where the number of items is unknown, helpers come as the input proves long. */
    size_t most_helpers = pipeline->take ? 0 : (pipeline->count - 1) / pipeline->batch;
    for (struct slot *slot; (slot = take_item(&crew)); most_helpers += pipeline->take != NULL) {
        hire(&crew, most_helpers);
        work_on(&crew, slot);
    }
    ARRAY_EACH (helper, crew.helpers) {
        cores->busy--; /* this core is free while it waits */
        task_wait(helper);
        cores->busy++;
    }
    for (size_t i = 0; i < crew.slots && crew.ring[i].item; i++) {
        if (pipeline->release)
            pipeline->release(crew.ring[i].item);
        free(crew.ring[i].item);
    }
    free(crew.helpers.items);
    free(crew.ring);
}

struct pair {
    void (*functions[2])(void *context);
    void *context;
};

static void call_one(void *context, void *item)
{
    const struct pair *pair = context;
    pair->functions[((struct range *)item)->first](pair->context);
}

void pipeline_both(void (*first)(void *context), void (*second)(void *context), void *context,
                   struct cores *cores)
{
    pipeline_run(&(struct pipeline){&(struct pair){{first, second}, context}, sizeof(struct range),
                                    .work = call_one, .count = 2, .batch = 1},
                 cores);
}

int cores_usable(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
