#include "base/task.h"

#include <sched.h>

/* Linux often queues a new thread behind its creator for milliseconds, while another core is idle. */
static void move_to_another_core(pthread_t thread)
{
    cpu_set_t allowed, others;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) < 0)
        return;
    others = allowed;
    CPU_CLR(own, &others);
    pthread_setaffinity_np(thread, sizeof others, &others);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

bool task_start(struct task *task, void *(*function)(void *), void *argument)
{
    task->running = pthread_create(&task->thread, NULL, function, argument) == 0;
    if (task->running)
        move_to_another_core(task->thread);
    return task->running;
}

void task_wait(struct task *task)
{
    if (task->running)
        pthread_join(task->thread, NULL);
    task->running = false;
}
