/* The processes under a keeper, and the JVMs among them. Signals go by pidfd, so never to a stranger. */
#pragma once

#include "base/pattern.h"
#include "record/system.h"

struct member {
    pid_t id, parent;
    int handle; /* a pidfd; -1 once it has ended */
    double first_seen_ms, last_seen_ms;
    bool is_jvm;
    /* Of a JVM: */
    bool is_named;     /* by the user's pattern */
    pid_t main_thread; /* 0 until it exists */
    int counters;      /* HotSpot's file of them, which outlives it; or -1 */
};

struct family {
    pid_t keeper;
    const pattern_list *jvm_patterns; /* for command lines */
    ARRAY(struct member) members;     /* oldest first, with those that have ended */
    pid_list strangers;               /* in ascending order */
};

/* Find who has come and gone. */
void family_refresh(struct family *family);
void family_free(struct family *family);

void member_signal(const struct member *member, int signal);
void family_signal(const struct family *family, int signal);

/* Also those that are born meanwhile. It refreshes. */
void family_stop(struct family *family);

/* NULL if none runs. */
const struct member *family_youngest_jvm(const struct family *family);

/* Whether its start is held up by computing, which stops when it is stopped, and not by the clock or a peer.
 */
bool member_computes(const struct member *jvm);

/* The one that the command is about, at Ready; NULL if none was seen. `port` is 0 if unknown. */
const struct member *family_choose_jvm(const struct family *family, int port);
