#include "record/job.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A Java stack trace ends with its root cause, some way above its last line. */
enum { LAST_LINES = 25, TAIL_BYTES = 16384 };

static void close_file(int *file)
{
    if (*file >= 0)
        close(*file);
    *file = -1;
}

int job_prepare(struct job *job, const struct site *site, const struct kept_command *launch,
                struct error *err)
{
    int control[2] = {-1, -1}, gate[2] = {-1, -1}, output[2] = {-1, -1};
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    bool connected = nothing >= 0 && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, control) == 0 &&
                     socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, gate) == 0 &&
                     pipe2(output, O_CLOEXEC) == 0;
    *job = (struct job){connected ? fork() : -1, .control = control[0], .gate = gate[0], .output = output[0]};
    if (!job->keeper)
        keeper_run(launch,
                   (int[KEEPER_FILES]){nothing, output[1], output[1], gate[1], control[1], site->lease});
    int failure = errno;
    close_file(&nothing);
    close_file(&control[1]);
    close_file(&gate[1]);
    close_file(&output[1]);
    if (job->keeper < 0)
        return error_set(err, "cannot start a process: %s", strerror(failure));
    fcntl(job->output, F_SETFL, O_NONBLOCK);
    char id[16] = "";
    if (recv(job->gate, id, sizeof id - 1, 0) > 0)
        job->shell = (pid_t)strtol(id, NULL, 10);
    return 0;
}

void job_release(struct job *job)
{
    send(job->gate, "\n", 1, MSG_NOSIGNAL);
    close_file(&job->gate);
}

void job_free(struct job *job)
{
    close_file(&job->control);
    if (job->keeper > 0)
        waitpid(job->keeper, NULL, 0);
    close_file(&job->gate);
    close_file(&job->output);
    free(job->tail.data);
    free(job->line.data);
}

void job_files(const struct job *job, struct pollfd files[JOB_FILES])
{
    files[0] = (struct pollfd){job->control, POLLIN};
    files[1] = (struct pollfd){job->output, POLLIN};
}

/* Without the escapes by which logs are coloured. */
static char *plain_line(const char *line, size_t length)
{
    struct text plain = {0}, printable = {0};
    text_put(&plain, "");
    for (const char *at = line, *end = line + length; at < end; at++) {
        if (*at == '\033' && at[1] == '[')
            at += 2 + strspn(at + 2, "0123456789;");
        else if (*at != '\r')
            text_add(&plain, *at == '\t' ? " " : at, 1);
    }
    text_set_printable(&printable, plain.data, plain.length);
    free(plain.data);
    return printable.data;
}

/* A line need not have ended: a prompt never does. */
static void look_for_awaited(struct job *job, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; !job->seen && bytes < end;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        text_add(&job->line, bytes, (size_t)((line_end ? line_end : end) - bytes));
        char *line = plain_line(job->line.data, job->line.length);
        job->seen = pattern_list_finds(job->awaited, line);
        free(line);
        if (line_end || job->line.length > TAIL_BYTES)
            text_truncate(&job->line, 0);
        bytes = line_end ? line_end + 1 : end;
    }
}

static void take_output(struct job *job)
{
    char block[65536]; /* all that a pipe holds */
    ssize_t length = read(job->output, block, sizeof block);
    if (!length)
        close_file(&job->output);
    if (length <= 0)
        return;
    if (job->awaited)
        look_for_awaited(job, block, (size_t)length);
    text_add(&job->tail, block, (size_t)length);
    if (job->tail.length > 2 * (size_t)TAIL_BYTES) {
        memmove(job->tail.data, job->tail.data + job->tail.length - TAIL_BYTES, TAIL_BYTES);
        text_truncate(&job->tail, TAIL_BYTES);
    }
}

void job_update(struct job *job)
{
    struct shell_exit news;
    ssize_t length = job->control < 0 ? -1 : recv(job->control, &news, sizeof news, MSG_DONTWAIT);
    if (length == sizeof news) {
        job->exited = true;
        job->status = news.status;
        job->usage = news.usage;
    }
    if (!length || (length == sizeof news && news.was_last))
        close_file(&job->control);
    if (job->output >= 0)
        take_output(job);
}

void job_describe_exit(const struct job *job, struct text *text)
{
    if (WIFSIGNALED(job->status))
        text_printf(text, "was ended by signal %d", WTERMSIG(job->status));
    else
        text_printf(text, "exited with status %d", WEXITSTATUS(job->status));
}

void job_last_lines(const struct job *job, string_list *lines)
{
    const char *first = job->tail.data;
    if (!first)
        return;
    const char *end = first + job->tail.length - text_ends_with(first, "\n"), *at = end;
    for (int count = 0; at > first && (at[-1] != '\n' || ++count < LAST_LINES);)
        at--;
    while (at < end) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end ? line_end : end;
        /* A JVM repeats the variables that it took options from, secrets and all. */
        if (!memmem(at, (size_t)(line_end - at), "Picked up ", strlen("Picked up ")))
            ARRAY_PUSH(*lines, plain_line(at, (size_t)(line_end - at)));
        at = line_end + 1;
    }
}
