#include "parse/wrapping/preamble.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

static const char *const notices[] = {
    "Defaulted container ",
    "Defaulting container name ",
    "Use 'kubectl describe pod/",
    "Unable to use a TTY ",
    "kubectl exec [POD] [COMMAND] is DEPRECATED",
};

static bool starts_with(const char *line, const char *end, const char *prefix)
{
    return (size_t)(end - line) >= strlen(prefix) && memcmp(line, prefix, strlen(prefix)) == 0;
}

/* `curl -i` prints a block of headers for each redirect. */
size_t preamble_length(const char *head, size_t length)
{
    const char *line = head, *end = head + length;
    bool in_headers = false;
    for (const char *newline; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        in_headers |= starts_with(line, end, "HTTP/1.") || starts_with(line, end, "HTTP/2 ") ||
                      starts_with(line, end, "HTTP/3 ");
        bool is_blank = line + (*line == '\r') == newline, belongs = in_headers;
        for (size_t i = 0; i < COUNT_OF(notices); i++)
            belongs |= starts_with(line, end, notices[i]);
        if (!belongs)
            break;
        in_headers &= !is_blank;
    }
    return (size_t)(line - head);
}
