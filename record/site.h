/*
 * What an experiment borrows from the machine: a private folder, cgroups and the signals that end jflame. A
 * janitor process gives the first two back once jflame and all keepers (record/keeper.h) are gone, however
 * they went.
 */
#pragma once

#include <signal.h>
#include <stdbool.h>

#include "base/error.h"

struct site {
    char *folder; /* its path needs no quoting, in a shell or in a JVM's options */
    pid_t janitor;
    int lease;   /* the janitor waits until no process has this open */
    int signals; /* readable when site_check has something to say */
    sigset_t former_mask;
    int interruption; /* the signal that asked jflame to end, or 0 */
    bool was_stopped; /* as by Ctrl-Z, which spoils what was being timed; the caller resets it */
    unsigned folders_made;
};

/* Call site_close, even on failure. */
int site_open(struct site *site, struct error *err);
void site_close(struct site *site);

/* A new string: an empty folder within the site's. */
char *site_new_folder(struct site *site);

/* Have the janitor remove a folder or a cgroup elsewhere too. */
void site_adopt(const struct site *site, const char *path);

/* Fails once jflame has been asked to end. */
int site_check(struct site *site, struct error *err);

/* Signals act as usual again, and the folder stays. */
void site_release_signals(struct site *site);

/*
 * In a new process, get out of reach of what is aimed at jflame: its group, its name and its terminal.
 * `files` become descriptors 0, 1 and so on, and all others are closed.
 */
void site_detach(const char *name, const int *files, int count);
