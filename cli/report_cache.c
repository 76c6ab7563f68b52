#include "cli/report_cache.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

#include "base/hash_index.h"
#include "base/platform.h"
#include "cli/report_folder.h"

struct spelled_key {
    char text[17];
};

static struct spelled_key spell(uint64_t key)
{
    struct spelled_key spelled;
    snprintf(spelled.text, sizeof spelled.text, "%016" PRIx64, key);
    return spelled;
}

uint64_t key_with_text(uint64_t key, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), key);
}

uint64_t key_with_file(uint64_t key, const char *path)
{
    struct stat status;
    FILE *in = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (!in) { /* a pipe can be read only once, so it is never the same again */
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        return XXH3_64bits_withSeed(&now, sizeof now, key);
    }
    char buffer[1 << 16];
    while (!feof(in) && !ferror(in))
        key = XXH3_64bits_withSeed(buffer, fread(buffer, 1, sizeof buffer, in), key);
    fclose(in);
    return key;
}

static uint64_t seed_of(const struct settings *settings)
{
    static const char *const no_effect[] = {"output", "quiet", "jobs", "fail-over", "image-url"};
    uint64_t seed = key_with_file(0, program_path());
    for (size_t i = 0; i < settings->given.count; i += 2)
        if (text_index_of(settings->given.items[i], no_effect, COUNT_OF(no_effect)) < 0)
            seed = key_with_text(key_with_text(seed, settings->given.items[i]), settings->given.items[i + 1]);
    return seed;
}

/* The file is a line with a hash of the seed and the rest, and then one JSON object. */
void report_cache_open(struct report_cache *cache, const char *folder, const struct settings *settings)
{
    *cache = (struct report_cache){seed_of(settings), NULL, memory_require(json_object())};
    char *text = report_file_text(folder, REPORT_CACHE), *rest = text ? strchr(text, '\n') : NULL;
    if (rest && text_starts_with(text, spell(key_with_text(cache->seed, rest + 1)).text))
        cache->former = json_loads(rest, 0, NULL);
    free(text);
}

void report_cache_write(FILE *out, const struct report_cache *cache)
{
    char *text = memory_require(json_dumps(cache->used, JSON_COMPACT));
    fprintf(out, "%s\n%s", spell(key_with_text(cache->seed, text)).text, text);
    free(text);
}

void report_cache_close(struct report_cache *cache)
{
    json_decref(cache->former);
    json_decref(cache->used);
}

json_t *report_cache_find(struct report_cache *cache, uint64_t key)
{
    json_t *value = json_object_get(cache->used, spell(key).text);
    if (!value && (value = json_object_get(cache->former, spell(key).text)))
        json_object_set(cache->used, spell(key).text, value);
    return value;
}

json_t *report_cache_store(struct report_cache *cache, uint64_t key, json_t *value)
{
    json_object_set_new(cache->used, spell(key).text, value);
    return value;
}

bool report_cache_knows(const struct report_cache *cache, uint64_t key)
{
    return json_object_get(cache->used, spell(key).text) || json_object_get(cache->former, spell(key).text);
}

bool report_cache_is_new(const struct report_cache *cache, uint64_t key)
{
    const json_t *value = json_object_get(cache->used, spell(key).text);
    return value && value != json_object_get(cache->former, spell(key).text);
}
