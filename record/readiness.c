#include "record/readiness.h"

#include <errno.h>
#include <math.h>
#include <netinet/in.h>
#include <unistd.h>

#include "record/system.h"

/* What frameworks print when they have started. Jetty's and Tomcat's own lines come too early within one. */
static const char *const started_lines[] = {
    "Started \\S+ in [\\d.,]+ seconds",                       /* Spring Boot */
    "Quarkus .*started in [\\d.,]+s",                         /* Quarkus */
    "Startup completed in \\d+ ?ms",                          /* Micronaut */
    "Started all channels in \\d+ milliseconds",              /* Helidon */
    "Responding at https?://",                                /* Ktor */
    "Javalin started in \\d+ ?ms",                            /* Javalin */
    "Server startup in \\[?[\\d,.]+\\]? (?:ms|milliseconds)", /* Tomcat by itself */
    "WFLYSRV0025",                                            /* WildFly */
    "CWWKF0011I",                                             /* Liberty */
};

/* A cold server takes milliseconds to say "not yet", which it takes from its start; so it gets a rest. */
static const double rest_per_refusal = 4, longest_rest_ms = 20;

/* Loopback answers at once. Another host that takes longer than this is asked again. */
enum { CONNECT_MS = 20 };

static int resolve(struct readiness *readiness, const char *host, int port, struct error *err)
{
    char digits[DECIMAL_SIZE];
    readiness->port = port;
    /* It means loopback even where there is no /etc/hosts, as it does to libcurl. */
    host = host && strcasecmp(host, "localhost") == 0 ? NULL : host;
    int failure = getaddrinfo(host, text_decimal(digits, port, 0),
                              &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &readiness->addresses);
    return failure ? error_set(err, "--ready: cannot find the host %s: %s", host ? host : "localhost",
                               gai_strerror(failure))
                   : 0;
}

static int await_line(struct readiness *readiness, const char *expression, struct error *err)
{
    struct pattern *pattern = pattern_compile(expression, err);
    if (pattern)
        ARRAY_PUSH(readiness->lines, pattern);
    return pattern ? 0 : -1;
}

int readiness_parse(struct readiness *readiness, const char *text, struct error *err)
{
    *readiness = (struct readiness){text && strcmp(text, "exit") == 0, !text, .last_status = -1};
    for (size_t i = 0; !text && i < COUNT_OF(started_lines); i++)
        await_line(readiness, started_lines[i], err);
    if (!text || readiness->at_exit)
        return 0;
    if (text_starts_with(text, "log:") && text[strlen("log:")])
        return await_line(readiness, text + strlen("log:"), err);
    if (text_starts_with(text, "http://") || text_starts_with(text, "https://"))
        return (readiness->http = http_open(text, err))
                   ? resolve(readiness, http_host(readiness->http), http_port(readiness->http), err)
                   : -1;
    char *rest;
    long port = text_starts_with(text, "tcp:") ? strtol(text + strlen("tcp:"), &rest, 10) : 0;
    if (port <= 0 || port > UINT16_MAX || *rest)
        return error_set(err, "--ready %s: expected a URL, tcp:PORT, log:REGEX or exit", text);
    return resolve(readiness, NULL, (int)port, err);
}

void readiness_free(struct readiness *readiness)
{
    pattern_list_free(&readiness->lines);
    if (readiness->addresses)
        freeaddrinfo(readiness->addresses);
    http_close(readiness->http);
}

/* A socket that is given the very port that it calls connects to itself. */
static bool has_other_end(int client)
{
    struct sockaddr_storage near = {0}, far = {0};
    return getpeername(client, (struct sockaddr *)&far, &(socklen_t){sizeof far}) == 0 &&
           getsockname(client, (struct sockaddr *)&near, &(socklen_t){sizeof near}) == 0 &&
           memcmp(&near, &far, sizeof near) != 0;
}

static bool accepts(const struct addrinfo *address)
{
    int client = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (client < 0)
        return false;
    if (connect(client, address->ai_addr, address->ai_addrlen) < 0 && errno == EINPROGRESS)
        poll(&(struct pollfd){client, POLLOUT}, 1, CONNECT_MS);
    bool accepted = has_other_end(client);
    close(client);
    return accepted;
}

bool readiness_port_is_open(const struct readiness *readiness)
{
    for (const struct addrinfo *address = readiness->addresses; address; address = address->ai_next)
        if (accepts(address))
            return true;
    return false;
}

static bool is_loopback(const struct addrinfo *address)
{
    const void *bytes = address->ai_addr;
    return address->ai_family == AF_INET6
               ? IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)bytes)->sin6_addr)
               : ntohl(((const struct sockaddr_in *)bytes)->sin_addr.s_addr) >> IN_CLASSA_NSHIFT ==
                     IN_LOOPBACKNET;
}

/* Until the port opens, a bare connection says as much as a request, for a tenth of the work. */
static bool url_answers(struct readiness *readiness)
{
    if (!readiness->is_asking) {
        if (now_ms() < readiness->next_ms ||
            (readiness->last_status < 0 && !readiness_port_is_open(readiness)))
            return false;
        readiness->asked_ms = now_ms();
        http_begin(readiness->http, is_loopback(readiness->addresses));
    }
    int status = http_step(readiness->http);
    readiness->is_asking = status < 0;
    if (readiness->is_asking)
        return false;
    readiness->last_status = status;
    readiness->next_ms =
        now_ms() + fmin(rest_per_refusal * (now_ms() - readiness->asked_ms), longest_rest_ms);
    return status / 100 == 2;
}

bool readiness_reached(struct readiness *readiness, const struct job *job)
{
    if (readiness->addresses)
        return readiness->http ? url_answers(readiness) : readiness_port_is_open(readiness);
    /* A launch script may exit and leave the JVM to start. */
    bool is_over = readiness->at_exit || (readiness->by_default && job_is_over(job));
    return job->seen || (is_over && job->exited && !job->status);
}

void readiness_explain(const struct readiness *readiness, struct text *text)
{
    if (readiness->last_status > 0)
        text_printf(text, "the URL last answered %d", readiness->last_status);
    else if (!readiness->last_status)
        text_printf(text, "the URL last failed with \"%s\"", http_failure(readiness->http));
    else if (readiness->addresses)
        text_printf(text, "nothing answered on port %d", readiness->port);
    else if (readiness->by_default)
        text_put(text, "it printed no \"started\" line that jflame knows");
    else
        text_put(text, readiness->at_exit ? "it did not exit" : "no line of its output matched");
}

int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET};
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return -1;
    bool bound = bind(probe, (struct sockaddr *)&address, sizeof address) == 0 &&
                 getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0;
    close(probe);
    return bound ? ntohs(address.sin_port) : -1;
}
