/*
 * Items wait in a ring between work and commit. A worker never waits for its turn: it leaves its item ready
 * and goes on, and whoever finds the oldest item ready commits all that are.
 */
#include "base/pipeline.h"

#include <pthread.h>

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
    pthread_mutex_t taking; /* held while an item is taken; guards `taken` */
    pthread_mutex_t state;  /* guards the rest that is not atomic */
    pthread_cond_t slot_freed;
    ARRAY(void *) spare_items; /* the last is still in a cache */
    size_t taken, committed;
    atomic_size_t workers; /* that have not left */
    atomic_size_t waiting; /* items that are ready */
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
    while (crew->taken - crew->committed >= SLOTS_A_WORKER * crew->workers)
        pthread_cond_wait(&crew->slot_freed, &crew->state);
    struct slot *slot = &crew->ring[crew->taken % crew->slots];
    if (!slot->item)
        slot->item = crew->spare_items.count ? crew->spare_items.items[--crew->spare_items.count]
                                             : memory_zeroed(1, crew->pipeline->item_size);
    pthread_mutex_unlock(&crew->state);
    bool took = !crew->stopped && take_next(crew->pipeline, crew->taken, slot->item);
    crew->taken += took;
    pthread_mutex_unlock(&crew->taking);
    return took ? slot : NULL;
}

static void hand_in(struct crew *crew, struct slot *finished)
{
    const struct pipeline *pipeline = crew->pipeline;
    pthread_mutex_lock(&crew->state);
    finished->ready = true;
    crew->waiting++;
    for (struct slot *oldest;
         !crew->committing && (oldest = &crew->ring[crew->committed % crew->slots])->ready;) {
        crew->committing = true;
        crew->waiting--;
        pthread_mutex_unlock(&crew->state);
        if (!crew->stopped && pipeline->commit && !pipeline->commit(pipeline->context, oldest->item))
            crew->stopped = true;
        pthread_mutex_lock(&crew->state);
        ARRAY_PUSH(crew->spare_items, oldest->item);
        *oldest = (struct slot){0};
        crew->committing = false;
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

/* The last to leave keeps its core, and the calling thread goes on with that. */
static void leave(struct crew *crew)
{
    if (--crew->workers)
        crew->cores->busy--;
}

static void *help(void *shared)
{
    struct crew *crew = shared;
    for (struct slot *slot; (slot = take_item(crew));)
        work_on(crew, slot);
    leave(crew);
    return NULL;
}

/* None while items wait to be committed: more helpers would only hold more memory. */
static void hire(struct crew *crew, size_t most_workers)
{
    struct cores *cores = crew->cores;
    while (crew->helpers.count + 1 < most_workers && !crew->waiting) {
        int busy = cores->busy;
        if (busy + 1 >= cores->count || !atomic_compare_exchange_strong(&cores->busy, &busy, busy + 1))
            return;
        crew->workers++;
        ARRAY_PUSH(crew->helpers, (struct task){0});
        if (!task_start(&ARRAY_LAST(crew->helpers), help, crew)) {
            crew->helpers.count--; /* which costs only speed */
            leave(crew);
            return;
        }
    }
}

static void dismiss(struct crew *crew)
{
    leave(crew);
    ARRAY_EACH (helper, crew->helpers)
        task_wait(helper);
    ARRAY_PUSH(crew->spare_items, crew->ring[crew->taken % crew->slots].item);
    ARRAY_EACH (item, crew->spare_items) {
        if (crew->pipeline->release)
            crew->pipeline->release(*item);
        free(*item);
    }
    free((void *)crew->spare_items.items);
    free(crew->helpers.items);
    free(crew->ring);
}

void pipeline_run(const struct pipeline *pipeline, struct cores *cores)
{
    struct cores alone = {1};
    struct crew crew = {
        .pipeline = pipeline,
        .cores = cores ? cores : &alone,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .state = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
        .workers = 1,
    };
    crew.slots = (size_t)crew.cores->count * SLOTS_A_WORKER;
    crew.ring = memory_zeroed(crew.slots, sizeof *crew.ring);
    /* Where the number of items is unknown, helpers come as the input proves long. */
    size_t most_workers = pipeline->take ? 1 : (pipeline->count + pipeline->batch - 1) / pipeline->batch;
    for (struct slot *slot; (slot = take_item(&crew)); most_workers += pipeline->take != NULL) {
        hire(&crew, most_workers);
        work_on(&crew, slot);
    }
    dismiss(&crew);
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
