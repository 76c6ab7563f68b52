#include "parse/json_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "tree/limits.h"

struct feed {
    struct source *source;
    const char *path;
    size_t bytes;
    bool failed;
    struct error *err;
};

static size_t feed_bytes(void *buffer, size_t size, void *context)
{
    struct feed *feed = context;
    ssize_t count = source_read(feed->source, buffer, size, feed->err);
    if (count > 0 && (feed->bytes += (size_t)count) > LIMIT_JSON_BYTES)
        count = error_set(feed->err,
                          "%s: the JSON is larger than %u MB; save one pod, startup or profile to a file",
                          feed->path, LIMIT_JSON_BYTES >> 20);
    feed->failed |= count < 0;
    return (size_t)count;
}

static void *allocate(size_t size)
{
    return memory_require(malloc(size));
}

void json_require_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_file_read(struct source *source, const char *path, struct error *err)
{
    struct feed feed = {source, path, .err = err};
    json_error_t fault;
    json_t *value = json_load_callback(feed_bytes, &feed, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (feed.failed) {
        json_decref(value);
        return NULL;
    }
    /* Jansson's own message quotes the text at the fault, which may be a secret. */
    if (!value)
        error_set(err,
                  "%s:%d: the JSON is malformed or cut short here; save it again, one document to a file",
                  path, fault.line);
    return value;
}

json_t *json_at(json_t *value, const char *keys)
{
    for (size_t length; *keys; keys += length + (keys[length] == '.')) {
        length = strcspn(keys, ".");
        value = json_object_getn(value, keys, length);
    }
    return value;
}

const char *json_text_at(json_t *value, const char *keys)
{
    const char *text = json_string_value(json_at(value, keys));
    return text ? text : "";
}
