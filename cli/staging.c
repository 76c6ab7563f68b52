#include "cli/staging.h"

#include <errno.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { MOST_LOCK_TRIES = 200 };

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

void staging_begin(struct staging *staging)
{
    *staging = (struct staging){0};
    intern_init(&staging->folders);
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

/* Each jflame that stages in a folder shares its lock. Whoever gets it alone finds only what a killed one
 * left. */
static void enter_folder(struct staging *staging, const char *path, size_t length)
{
    if (intern_add(&staging->folders, path, length) < staging->locks.count)
        return;
    char *folder = text_format("%.*s.", (int)length, path);
    DIR *listing = opendir(folder);
    free(folder);
    ARRAY_PUSH(staging->locks, listing);
    if (!listing)
        return;
    if (flock(dirfd(listing), LOCK_EX | LOCK_NB) == 0)
        for (const struct dirent *entry; (entry = readdir(listing));)
            if (fnmatch(".jflame-??????", entry->d_name, 0) == 0)
                unlinkat(dirfd(listing), entry->d_name, 0);
    /* Waiting is safe only for another jflame's sweep, not for a script that has locked the folder. */
    for (int tries = 0;
         tries < MOST_LOCK_TRIES && flock(dirfd(listing), LOCK_SH | LOCK_NB) < 0 && errno == EWOULDBLOCK;
         tries++)
        usleep(1000);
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
    size_t folder_length = (size_t)(text_file_name(target) - target);
    enter_folder(staging, target, folder_length);
    char *temporary = text_format("%.*s.jflame-XXXXXX", (int)folder_length, target);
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
    ARRAY_EACH (lock, staging->locks)
        if (*lock)
            closedir(*lock);
    free((void *)staging->locks.items);
    intern_free(&staging->folders);
    sigprocmask(SIG_SETMASK, &staging->former_mask, NULL);
    return status;
}
