/* One GET at a time, without blocking. libcurl is loaded only here: it takes longer than a small diff. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

struct http;

/* NULL, with err filled, if libcurl is missing or the address is malformed. */
struct http *http_open(const char *url, struct error *err);
void http_close(struct http *http);

/* Without brackets. */
const char *http_host(const struct http *http);
int http_port(const struct http *http);

/* Certificates are not checked on this machine's own addresses, where they are self-signed. */
void http_begin(struct http *http, bool is_loopback);

/* Move the request on. Returns -1 while it is under way; then the status, or 0 if there was no answer. */
int http_step(struct http *http);

/* Why there was no answer. */
const char *http_failure(const struct http *http);
