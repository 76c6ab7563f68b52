#include "record/keeper.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "record/site.h"
#include "record/system.h"

static void keep_to_cpus(int count)
{
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus) && count-- <= 0)
            CPU_CLR(cpu, &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
}

static _Noreturn void become_shell(const struct kept_command *launch)
{
    closefrom(CONTROL_FILE);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A JVM leaves alone the signals that it finds ignored, as they are under nohup or `&`. */
    for (int number = 1; number < SIGRTMIN; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (launch->cpus)
        keep_to_cpus(launch->cpus);
    if (launch->variable) {
        const char *own = getenv(launch->variable);
        setenv(launch->variable, text_format("%s %s", launch->options, own ? own : ""), true);
    }
    const char *script = "echo $$ >&3; read -r _ <&3 || exit; exec 3>&-; eval \"shift; $1\"";
    const char *shell[] = {"/bin/sh", "-c", script, "sh", launch->command, NULL};
    ARRAY(const char *) arguments = {0};
    for (const char *const *word = launch->wrapper; word && *word; word++)
        ARRAY_PUSH(arguments, *word);
    for (size_t i = 0; i < COUNT_OF(shell); i++)
        ARRAY_PUSH(arguments, shell[i]);
    execvp(arguments.items[0], (char *const *)arguments.items);
    dprintf(STDERR_FILENO, "%s: %s\n", arguments.items[0], strerror(errno));
    _exit(127);
}

/* Returns whether any process is left. */
static bool reap(pid_t shell)
{
    struct shell_exit news = {0};
    struct rusage usage;
    bool shell_ended = false;
    pid_t ended;
    for (int status; (ended = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
        if (ended == shell) {
            news.status = status;
            news.usage = usage;
            shell_ended = true;
        }
    }
    news.was_last = ended < 0;
    if (shell_ended)
        send(CONTROL_FILE, &news, sizeof news, MSG_NOSIGNAL);
    return !news.was_last;
}

/* Only children are signalled, whose ids cannot be reused. As each dies, its own become children. */
static void kill_all(void)
{
    do {
        pid_list processes = list_processes();
        ARRAY_EACH (process, processes)
            if (parent_of(*process) == getpid())
                kill(*process, SIGKILL);
        free(processes.items);
        usleep(1000);
    } while (reap(0));
}

void keeper_run(const struct kept_command *launch, const int files[KEEPER_FILES])
{
    site_detach("start-keeper", files, KEEPER_FILES);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Or each turn of a lockstep would wake the keeper. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
    pid_t shell = fork();
    if (!shell)
        become_shell(launch);
    close(GATE_FILE);
    sigset_t deaths;
    sigemptyset(&deaths);
    sigaddset(&deaths, SIGCHLD);
    struct pollfd watched[] = {{CONTROL_FILE, POLLIN}, {signalfd(-1, &deaths, SFD_NONBLOCK), POLLIN}};
    for (struct signalfd_siginfo death; reap(shell);) {
        poll(watched, COUNT_OF(watched), -1);
        if (watched[0].revents) {
            kill_all();
            break;
        }
        while (read(watched[1].fd, &death, sizeof death) > 0)
            continue;
    }
    _exit(0);
}
