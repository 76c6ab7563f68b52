/* --ready: how to tell that a start is over. */
#pragma once

#include <netdb.h>

#include "record/http.h"
#include "record/job.h"

struct readiness {
    bool at_exit, by_default;
    pattern_list lines;         /* for the job to await */
    struct addrinfo *addresses; /* if it is a port or a URL */
    int port;
    struct http *http;
    bool is_asking;
    double asked_ms, next_ms;
    int last_status; /* of the URL; -1 until it was asked */
};

/* `text` is NULL for the default. Call readiness_free, even on failure. */
int readiness_parse(struct readiness *readiness, const char *text, struct error *err);
void readiness_free(struct readiness *readiness);

/* Whether something listens on its port. */
bool readiness_port_is_open(const struct readiness *readiness);

/* Look once, without waiting. A port or a URL has to be looked at again and again. */
bool readiness_reached(struct readiness *readiness, const struct job *job);

/* What is still missing, and what to do about it. */
void readiness_explain(const struct readiness *readiness, struct text *text);

/* A port that is free now; -1 if there is none. */
int free_port(void);
