/* The profiler: async-profiler's library, or the JDK's recorder. Each JVM writes a file of its own. */
#pragma once

#include "base/text.h"
#include "record/site.h"

struct recorder {
    char *library;  /* NULL for the JDK's */
    char *settings; /* async-profiler's options, or the path of the JDK's file of them */
};

struct recorder_choice {
    const char *profiler; /* a library's path, "jdk", or NULL for the best that is installed */
    double interval_ms;   /* 0 for the finest that is true */
};

/* Call recorder_free, even on failure. */
int recorder_choose(struct recorder *recorder, struct recorder_choice choice, const struct site *site,
                    struct error *err);
void recorder_free(struct recorder *recorder);

/* New strings. Options with which a JVM records into the folder from its launch until its exit. */
char *recorder_options(const struct recorder *recorder, const char *folder);

/* Shell commands that begin such a recording in a running JVM, and end it. */
char *recorder_attach_command(const struct recorder *recorder, const char *folder, pid_t jvm);
char *recorder_detach_command(const struct recorder *recorder, pid_t jvm);

/* A new string: that JVM's "jfr" or "log", or with a `jvm` of 0 the largest; NULL if there is none. */
char *recorder_find_file(const char *folder, pid_t jvm, const char *extension);
