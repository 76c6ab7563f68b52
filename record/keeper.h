/*
 * The process that is a command's parent. It inherits the command's orphans, and kills all that is left when
 * jflame lets go of it or dies.
 */
#pragma once

#include <stdbool.h>
#include <sys/resource.h>

struct kept_command {
    const char *command;
    const char *variable, *options; /* if given, the options go before what that variable holds */
    int cpus;                       /* 0 for all */
    const char *const *wrapper;     /* a program and arguments that run the shell; may be NULL */
};

/* After the shell's three standard ones. At the gate the shell writes its id and waits for a line. */
enum { GATE_FILE = 3, CONTROL_FILE, LEASE_FILE, KEEPER_FILES };

/* What the keeper sends. It closes the socket when no process is left. */
struct shell_exit {
    int status;
    struct rusage usage;
    bool was_last;
};

/* Call it in a new process. */
_Noreturn void keeper_run(const struct kept_command *launch, const int files[KEEPER_FILES]);
