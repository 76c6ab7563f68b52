/* A short text that is searched for many needles, few of which it holds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct haystack {
    const char *text;
    bool pairs[UINT8_MAX + 1]; /* of adjacent characters, hashed */
};

static inline uint8_t haystack_pair(const char *at)
{
    return (uint8_t)(at[0] * 37 + at[1]);
}

static inline void haystack_init(struct haystack *haystack, const char *text)
{
    *haystack = (struct haystack){text};
    for (; *text; text++)
        haystack->pairs[haystack_pair(text)] = true;
}

static inline bool haystack_holds(const struct haystack *haystack, const char *needle)
{
    for (const char *at = needle; at[0] && at[1]; at++)
        if (!haystack->pairs[haystack_pair(at)])
            return false;
    return strstr(haystack->text, needle) != NULL;
}
