/* What the reader of a format is given, and what it provides. */
#pragma once

#include "base/error.h"
#include "base/pattern.h"
#include "base/pipeline.h"
#include "parse/source.h"
#include "tree/run.h"

/* Which of JFR's events to read. */
enum event_choice {
    EVENT_DEFAULT,
    EVENT_CPU,
    EVENT_WALL,
    EVENT_ALLOC,
    EVENT_LOCK,
    EVENT_EXECUTION,
    EVENT_NATIVE,
    EVENT_COUNT
};

extern const char *const event_choice_keys[EVENT_COUNT];

struct instant {
    bool given, since_1970; /* or else since the start of each recording */
    double ms;
};

struct read_options {
    enum event_choice event;
    struct instant from, to;
    const char *container;  /* of a pod; NULL if it has only one */
    byte_counter *progress; /* may be NULL */
    bool is_of_load;        /* the window is not the user's, but the time that a load took */
    bool skip_bad_lines;
    bool is_joined;  /* from all the parts that there are; see parts.h */
    bool two_counts; /* each line has a count before and a count after; they become two runs */
};

enum { READER_HEAD_SIZE = 64 * 1024 };

struct reader {
    /* `head` is the start of the file, not NUL-terminated. */
    bool (*recognise)(const char *head, size_t length);
    int (*read)(struct source *source, const struct read_options *options, struct recording *recording,
                struct error *err);
    bool has_events; /* and so follows `event`, `from` and `to` */
    const char
        *signature; /* in place of `recognise`: an expression that the head matches; see base/pattern.h */
};
