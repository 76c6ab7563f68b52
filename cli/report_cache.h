/*
 * What the last run of a report worked out, by a hash of all that it followed from. It holds only for the
 * same program and options; a missing, damaged or outdated cache is an empty one.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "cli/settings.h"

#define REPORT_CACHE "steps.cache"

struct report_cache {
    uint64_t seed;
    json_t *former, *used;
};

void report_cache_open(struct report_cache *cache, const char *folder, const struct settings *settings);
void report_cache_close(struct report_cache *cache);

/* Both return a value that lives as long as the cache; the first may return NULL. The second takes `value`.
 */
json_t *report_cache_find(struct report_cache *cache, uint64_t key);
json_t *report_cache_store(struct report_cache *cache, uint64_t key, json_t *value);

/* Whether there is a value, without keeping it; and whether it was stored in this run. */
bool report_cache_knows(const struct report_cache *cache, uint64_t key);
bool report_cache_is_new(const struct report_cache *cache, uint64_t key);

/* Only what was found or stored is kept. */
void report_cache_write(FILE *out, const struct report_cache *cache);

/* Extend a key. By content, since a checkout or a download resets every file's times. */
uint64_t key_with_text(uint64_t key, const char *text);
uint64_t key_with_file(uint64_t key, const char *path);
