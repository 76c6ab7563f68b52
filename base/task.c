#include "base/task.h"

#include "base/platform.h"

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
