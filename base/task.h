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
bool task_start(struct task *task, void *(*function)(void *), void *argument);
void task_wait(struct task *task);
