#include "cli/progress.h"

#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "diff/words/figures.h"

/* 0 if one of them is a pipe. */
static double size_of_files(const input_files *files)
{
    double size = 0;
    ARRAY_EACH (file, *files) {
        struct stat status;
        if (stat(file->path, &status) < 0 || !S_ISREG(status.st_mode))
            return 0;
        size += (double)status.st_size;
    }
    return size;
}

static bool finishes_within(const struct progress *progress, int milliseconds)
{
    return poll(&(struct pollfd){progress->finished[0], POLLIN}, 1, milliseconds) > 0;
}

static void *show_progress(void *argument)
{
    struct progress *progress = argument;
    if (finishes_within(progress, 1000))
        return NULL;
    double size = size_of_files(progress->files);
    do {
        fprintf(stderr, "\r\033[KReading: %s%s%s", amount((double)progress->read, UNIT_BYTES).text,
                size ? " of " : "", size ? amount(size, UNIT_BYTES).text : "");
    } while (!finishes_within(progress, 200));
    fputs("\r\033[K", stderr);
    return NULL;
}

void progress_start(struct progress *progress, const input_files *files)
{
    *progress = (struct progress){.files = files, .finished = {-1, -1}};
    if (isatty(STDERR_FILENO) && pipe(progress->finished) == 0)
        task_start(&progress->task, show_progress, progress);
}

void progress_stop(struct progress *progress)
{
    if (progress->finished[0] < 0)
        return;
    close(progress->finished[1]);
    task_wait(&progress->task);
    close(progress->finished[0]);
}
