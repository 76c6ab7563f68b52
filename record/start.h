/* One start of one variant, from --prepare until its last process is gone. */
#pragma once

#include "record/family.h"
#include "record/quota.h"
#include "record/readiness.h"
#include "record/recorder.h"
#include "record/variant.h"

/* What all starts share. */
struct rig {
    struct site site;
    struct recorder recorder;
    const pattern_list *jvm_patterns;
    double timeout_ms;
    string_list last_lines; /* of the command that failed */
};

/* Its site and its recorder.  Call rig_close, even on failure. */
int rig_open(struct rig *rig, struct recorder_choice choice, struct error *err);
void rig_close(struct rig *rig);

/* Drop the last lines of a failure that was dealt with. */
void rig_forget_failure(struct rig *rig);

struct start_request {
    const struct variant *variant;
    int port;
    const char *variable; /* that takes the recorder and the variant's flags to the JVM */
    double expected_ms;   /* the soonest Ready so far, or 0 */
    bool is_profiled;
    bool ends_slowly; /* it writes an archive as it exits, and gets all of the timeout for that */
};

struct start {
    struct rig *rig;
    struct start_request request;
    struct variant variant;    /* with its port and folder */
    char *folder, *recordings; /* {dir}, and where JVMs record */
    struct readiness readiness;
    struct quota quota;
    ARRAY(struct job *) jobs; /* all that it has run; what they leave running lasts as long as the start */
    struct job *job;          /* the command's */
    struct family family;
    double launch_ms;  /* since 1970; 0 until then */
    double elapsed_ms; /* the sum of its turns */
    bool is_ready;
    /* From Ready on: */
    pid_t jvm; /* 0 if none was seen */
    json_t *facts, *threads, *open_jars;
    double load_ms[2];      /* when the load began and ended, since 1970 */
    char *class_log;        /* of a profiled start, or NULL */
    off_t class_log_length; /* at Ready */
};

/* Everything that comes before the clock starts. Call start_free, even on failure. */
int start_prepare(struct start *start, struct rig *rig, struct start_request request, struct error *err);

/*
 * Let it run until Ready, or else for about `turn_ms`; it is then stopped. An infinite turn leaves it
 * running. A turn goes on for as long as the start waits, since a sleep or a remote call would not stop
 * with it.
 */
int start_take_turn(struct start *start, double turn_ms, struct error *err);

/* After Ready: --warm-up, and then --load under the recorder. */
int start_apply_load(struct start *start, struct error *err);

/* Ask its JVM to end; and then give that, and the other processes, time to. */
void start_dismiss(const struct start *start);
int start_await_end(struct start *start, struct error *err);

/* Kills what is left. */
void start_free(struct start *start);
