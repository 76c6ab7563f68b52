#include "record/site.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "record/system.h"

void site_detach(const char *name, const int *files, int count)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    prctl(PR_SET_NAME, name);
    int *copies = memory_zeroed((size_t)count, sizeof *copies);
    for (int i = 0; i < count; i++)
        copies[i] = fcntl(files[i], F_DUPFD, count);
    for (int i = 0; i < count; i++)
        dup2(copies[i], i);
    free(copies);
    closefrom(count);
}

static _Noreturn void clean_up_after(int lease, const char *folder)
{
    site_detach("start-janitor", &lease, 1);
    string_list adopted = {0};
    char path[PATH_MAX];
    for (ssize_t length; (length = recv(0, path, sizeof path, 0)) > 0;)
        ARRAY_PUSH(adopted, text_format("%.*s", (int)length, path));
    ARRAY_EACH (other, adopted)
        remove_tree(*other);
    remove_tree(folder);
    _exit(0);
}

static const char *temporary_folder(void)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen == '/' && !chosen[strspn(chosen, plain)] ? chosen : "/tmp";
}

static void take_signals(struct site *site)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t taken;
    sigemptyset(&taken);
    sigaddset(&taken, SIGCONT);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction action;
        sigaction(endings[i], NULL, &action);
        if (endings[i] != SIGHUP || action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&taken, endings[i]);
    }
    (void)signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &taken, &site->former_mask);
    site->signals = signalfd(-1, &taken, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* A small image may lack these. Without /proc, what was started could not even be ended. */
static int check_system(struct error *err)
{
    static const char *const needed[] = {"/bin/sh", "/dev/null", "/proc/self"};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (access(needed[i], F_OK) < 0)
            return error_set(err, "%s is missing, and starting a command needs it; use an image that has it",
                             needed[i]);
    return 0;
}

int site_open(struct site *site, struct error *err)
{
    *site = (struct site){.lease = -1};
    take_signals(site);
    if (check_system(err) < 0)
        return -1;
    site->folder = text_format("%s/jflame.XXXXXX", temporary_folder());
    if (!mkdtemp(site->folder))
        return error_set(err, "%s: cannot make a folder in it: %s; set TMPDIR to another", temporary_folder(),
                         strerror(errno));
    int ends[2];
    if (site->signals < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0 ||
        (site->janitor = fork()) < 0) {
        error_set(err, "cannot start a process: %s", strerror(errno));
        rmdir(site->folder);
        return -1;
    }
    if (!site->janitor)
        clean_up_after(ends[1], site->folder);
    close(ends[1]);
    site->lease = ends[0];
    return 0;
}

void site_release_signals(struct site *site)
{
    if (site->signals < 0)
        return;
    site_check(site, &(struct error){0});
    close(site->signals);
    site->signals = -1;
    sigprocmask(SIG_SETMASK, &site->former_mask, NULL);
}

void site_close(struct site *site)
{
    site_release_signals(site);
    if (site->lease >= 0) {
        close(site->lease);
        waitpid(site->janitor, NULL, 0);
    }
    free(site->folder);
}

char *site_new_folder(struct site *site)
{
    char *path = text_format("%s/%u", site->folder, ++site->folders_made);
    mkdir(path, S_IRWXU);
    return path;
}

void site_adopt(const struct site *site, const char *path)
{
    send(site->lease, path, strlen(path), MSG_NOSIGNAL);
}

int site_check(struct site *site, struct error *err)
{
    for (struct signalfd_siginfo signal; read(site->signals, &signal, sizeof signal) > 0;) {
        if (signal.ssi_signo == SIGCONT)
            site->was_stopped = true;
        else
            site->interruption = (int)signal.ssi_signo;
    }
    return site->interruption ? error_set(err, "interrupted") : 0;
}
