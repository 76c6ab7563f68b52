/* One function run beside the caller. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Zeroed, there is nothing to wait for. */
struct task {
    pthread_t thread;
    bool running;
};

/* Returns false, having run nothing, if no thread could be started. */
static inline bool task_start(struct task *task, void *(*function)(void *), void *argument)
{
    task->running = pthread_create(&task->thread, NULL, function, argument) == 0;
    return task->running;
}

static inline void task_wait(struct task *task)
{
    if (task->running)
        pthread_join(task->thread, NULL);
    task->running = false;
}
