/* The syntax of the lines that `perf script` prints. */
#pragma once

#include "tree/frames.h"

/* java 4711/4712 [001] 666709.771979: 10101010 cpu-clock:u: and, without call chains, a frame. */
struct perf_header {
    const char *thread, *event, *rest;
    size_t thread_length, event_length;
    long thread_id;
    double time_ms, period; /* negative if the line lacks them */
};

/* The line is trimmed. */
bool perf_read_header(const char *line, const char *end, struct perf_header *header);

/* 7f1e214c24d9 SpinPause+0x9 (/lib/libjvm.so). Appends its frames, leaf first; false if the line is none. */
typedef ARRAY(uint32_t) frame_list;
bool perf_read_frames(const char *line, const char *end, struct frame_table *table, frame_list *frames);
