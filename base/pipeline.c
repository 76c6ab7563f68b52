#include "base/pipeline.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/memory.h"

struct crew {
    const struct pipeline *pipeline;
    pthread_mutex_t taking, committing;
    pthread_cond_t turn_passed;
    size_t taken, committed;
    atomic_bool stopped;
};

static bool take_item(struct crew *crew, void *item, size_t *ticket)
{
    pthread_mutex_lock(&crew->taking);
    bool took = !crew->stopped && crew->pipeline->take(crew->pipeline->context, item);
    if (took)
        *ticket = crew->taken++;
    pthread_mutex_unlock(&crew->taking);
    return took;
}

static void commit_item(struct crew *crew, void *item, size_t ticket)
{
    pthread_mutex_lock(&crew->committing);
    while (crew->committed != ticket)
        pthread_cond_wait(&crew->turn_passed, &crew->committing);
    if (!crew->stopped && !crew->pipeline->commit(crew->pipeline->context, item))
        crew->stopped = true;
    crew->committed++;
    pthread_mutex_unlock(&crew->committing);
    pthread_cond_broadcast(&crew->turn_passed);
}

static void *run_worker(void *shared)
{
    struct crew *crew = shared;
    const struct pipeline *pipeline = crew->pipeline;
    void *item = memory_zeroed(1, pipeline->item_size);
    for (size_t ticket = 0; take_item(crew, item, &ticket);) {
        pipeline->work(pipeline->context, item);
        commit_item(crew, item, ticket);
    }
    if (pipeline->release)
        pipeline->release(item);
    free(item);
    return NULL;
}

void pipeline_run(const struct pipeline *pipeline, unsigned workers)
{
    struct crew crew = {
        .pipeline = pipeline,
        .taking = PTHREAD_MUTEX_INITIALIZER,
        .committing = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
    };
    ARRAY(pthread_t) helpers = {0};
    /* Failing to start a thread costs only speed. */
    for (pthread_t helper;
         helpers.count + 1 < workers && pthread_create(&helper, NULL, run_worker, &crew) == 0;)
        ARRAY_PUSH(helpers, helper);
    run_worker(&crew);
    ARRAY_EACH (helper, helpers)
        pthread_join(*helper, NULL);
    free(helpers.items);
}

unsigned pipeline_usable_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}
