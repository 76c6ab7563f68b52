#include "parse/yaml_file.h"

#include <stdbool.h>
#include <yaml.h>

#include "base/library.h"
#include "base/memory.h"
#include "tree/limits.h"

// clang-format off
#define FUNCTIONS(each) \
    each(yaml_parser_initialize) each(yaml_parser_set_input) each(yaml_parser_parse) each(yaml_event_delete) \
    each(yaml_parser_delete)
// clang-format on

struct feed {
    struct source *source;
    const char *path;
    size_t bytes;
    bool failed;
    struct error *err;
};

/* The collections that are open, outermost first. */
struct nesting {
    struct {
        json_t *collection, *key; /* the key whose value comes next */
    } levels[LIMIT_YAML_DEPTH];
    size_t depth;
};

static int feed_bytes(void *context, unsigned char *buffer, size_t size, size_t *given)
{
    struct feed *feed = context;
    ssize_t count = source_read(feed->source, (char *)buffer, size, feed->err);
    if (count > 0 && (feed->bytes += (size_t)count) > LIMIT_YAML_BYTES)
        count = error_set(feed->err, "%s: the YAML is larger than %u MB; save one pod to a file", feed->path,
                          LIMIT_YAML_BYTES >> 20);
    feed->failed = count < 0;
    *given = feed->failed ? 0 : (size_t)count;
    return !feed->failed;
}

static void add_value(struct nesting *nesting, json_t *value)
{
    json_t *collection = nesting->levels[nesting->depth - 1].collection,
           **key = &nesting->levels[nesting->depth - 1].key;
    if (json_is_array(collection)) {
        json_array_append_new(collection, value);
    } else if (!*key) {
        *key = value;
    } else {
        json_object_set_new_nocheck(collection, json_is_string(*key) ? json_string_value(*key) : "", value);
        json_decref(*key);
        *key = NULL;
    }
}

/* An alias is null: kubectl writes none, and following them lets a small file expand without end. */
static bool take_event(struct nesting *nesting, const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT) {
        add_value(nesting,
                  json_stringn_nocheck((const char *)event->data.scalar.value, event->data.scalar.length));
    } else if (event->type == YAML_ALIAS_EVENT) {
        add_value(nesting, json_null());
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        nesting->depth--;
    } else if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT) {
        if (nesting->depth == LIMIT_YAML_DEPTH)
            return false;
        json_t *collection = event->type == YAML_MAPPING_START_EVENT ? json_object() : json_array();
        add_value(nesting, collection);
        nesting->levels[nesting->depth++].collection = collection;
    }
    return true;
}

json_t *yaml_file_read(struct source *source, const char *path, struct error *err)
{
    struct {
        FUNCTIONS(LIBRARY_MEMBER)
    } lib;
    if (LIBRARY_LOAD(&lib, "libyaml-0.so.2", FUNCTIONS, path, err) < 0)
        return NULL;
    yaml_parser_t parser;
    memory_require(lib.yaml_parser_initialize(&parser) ? &parser : NULL);
    struct feed feed = {source, path, .err = err};
    lib.yaml_parser_set_input(&parser, feed_bytes, &feed);
    json_t *documents = json_array();
    struct nesting nesting = {{{documents}}, 1};
    bool ended = false, fits = true;
    for (yaml_event_t event; !ended && fits && lib.yaml_parser_parse(&parser, &event);
         lib.yaml_event_delete(&event)) {
        ended = event.type == YAML_STREAM_END_EVENT;
        fits = take_event(&nesting, &event);
    }
    memory_require(parser.error == YAML_MEMORY_ERROR ? NULL : &parser);
    if (!fits)
        error_set(err, "%s: the YAML is nested more than %u deep; save it again with kubectl", path,
                  LIMIT_YAML_DEPTH);
    else if (!ended && !feed.failed)
        error_set(err, "%s:%zu: the YAML is malformed or cut short here; save it again, unedited", path,
                  parser.problem_mark.line + 1);
    lib.yaml_parser_delete(&parser);
    while (nesting.depth)
        json_decref(nesting.levels[--nesting.depth].key);
    if (ended)
        return documents;
    json_decref(documents);
    return NULL;
}
