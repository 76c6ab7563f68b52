/* What reading and drawing ask of Linux and glibc beyond POSIX. A port replaces platform.c. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGEST_HEAP_BLOCK = 32 << 20, /* glibc maps larger ones afresh, whatever it is told */
};

/* Call first: selects UTF-8, and tunes the allocator for a short process that builds large tables. */
void platform_prepare(void);

/* These three only help speed. */
void *prefer_huge_pages(void *block, size_t size);
void move_to_another_core(pthread_t thread);
void widen_pipe(int descriptor);

/* How many this process may run on. */
int cores_usable(void);

/* The running program's file. */
const char *program_path(void);

/* A shell pattern, which may have ksh's groups, such as @(a|b) and +([0-9]). */
bool wildcard_matches(const char *pattern, const char *text);

/* A stream that hands its bytes to `write`, and calls `close` at the end. NULL if memory is short. */
FILE *open_writer(void *context, ssize_t (*write)(void *context, const char *bytes, size_t size),
                  int (*close)(void *context));
