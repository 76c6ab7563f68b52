/* The lines of -Xlog:class+load, or JDK 8's -verbose:class, and what the JVM says of its archive. */
#pragma once

#include "base/text.h"
#include "tree/facts.h"

/* One JVM's. Zeroed, it is empty. */
struct class_log {
    struct loaded_classes classes;
    double count, shared;
    bool shares_own; /* classes that the JDK's own archive lacks came from one */
    bool rejects, has_error;
    struct text name, source;
};

/* `message` is the line without its decorators. Returns whether it was one of these. */
bool class_log_read(struct class_log *log, const char *line, const char *message);

/* Move what it found to the facts, which leaves it empty. */
void class_log_finish(struct class_log *log, struct facts *facts);
