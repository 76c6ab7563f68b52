/* Which JVM a file's chunks are of. `cat` joins the recordings of several as easily as the chunks of one. */
#pragma once

#include "parse/jfr/chunk.h"

/* Each is 0 until a chunk states it. */
struct jfr_identity {
    int64_t pid;
    /* In a container every JVM has the same pid. The JDK and async-profiler give different times for one
     * launch. */
    int64_t launch_by_jdk, launch_by_async_profiler;
};

/* Note what the chunk says of its JVM. False if the chunks before it said otherwise. */
bool jfr_identity_agrees(struct jfr_identity *identity, struct jfr_chunk *chunk, bool by_async_profiler);
