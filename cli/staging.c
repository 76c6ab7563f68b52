#include "cli/staging.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

void staging_begin(struct staging *staging)
{
    *staging = (struct staging){0};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(held_signals); i++)
        sigaddset(&held, held_signals[i]);
    sigprocmask(SIG_BLOCK, &held, &staging->former_mask);
    /* A file size limit is then a write error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

static int cannot_write(const char *path, struct error *err)
{
    const char *remedy = errno == ENOSPC || errno == EDQUOT || errno == EFBIG
                             ? "free some space, or write elsewhere"
                         : errno == ENOENT ? "create its folder first"
                                           : "choose another place with -o";
    return error_set(err, "%s: cannot write it: %s; %s", path, strerror(errno), remedy);
}

static mode_t mode_for(const char *target)
{
    struct stat status;
    if (stat(target, &status) == 0)
        return status.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool was_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(held_signals); i++) {
        struct sigaction action;
        if (sigismember(&pending, held_signals[i]) && sigaction(held_signals[i], NULL, &action) == 0 &&
            action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

FILE *staging_open(struct staging *staging, const char *path, struct error *err)
{
    if (was_interrupted()) {
        error_set(err, "interrupted");
        return NULL;
    }
    /* Renaming would replace a file that its owner has protected, or a link that loops. */
    if (access(path, W_OK) < 0 && errno != ENOENT) {
        cannot_write(path, err);
        return NULL;
    }
    char *target = realpath(path, NULL);
    target = target ? target : memory_copy_string(path);
    const char *slash = strrchr(target, '/');
    char *temporary = text_format("%.*s.jflame-XXXXXX", slash ? (int)(slash + 1 - target) : 0, target);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        cannot_write(path, err);
        free(temporary);
        free(target);
        return NULL;
    }
    ARRAY_PUSH(staging->files, (struct staged_file){memory_copy_string(path), target, temporary});
    fchmod(descriptor, mode_for(target));
    return memory_require(fdopen(descriptor, "w"));
}

int finish_output(FILE *out, const char *path, int status, struct error *err)
{
    bool failed = fflush(out) != 0 || ferror(out);
    int cause = errno;
    if (fclose(out) != 0 && !failed) {
        failed = true;
        cause = errno;
    }
    errno = cause;
    return status == 0 && failed ? cannot_write(path, err) : status;
}

int staging_finish(struct staging *staging, int status, struct error *err)
{
    if (status == 0 && was_interrupted())
        status = error_set(err, "interrupted");
    ARRAY_EACH (file, staging->files) {
        if (status == 0 && rename(file->temporary, file->target) < 0)
            status = cannot_write(file->path, err);
        if (status < 0)
            unlink(file->temporary);
        free(file->path);
        free(file->target);
        free(file->temporary);
    }
    free(staging->files.items);
    sigprocmask(SIG_SETMASK, &staging->former_mask, NULL);
    return status;
}
