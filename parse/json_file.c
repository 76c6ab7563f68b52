#include "parse/json_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "tree/limits.h"

static void *allocate(size_t size)
{
    return memory_require(malloc(size));
}

void json_require_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

int json_file_text(struct source *source, const char *path, struct text *text, struct error *err)
{
    int status = source_read_all(source, LIMIT_JSON_BYTES, text, err);
    if (status == 0 && text->length > LIMIT_JSON_BYTES)
        return error_set(err, "%s: the JSON is larger than %u MB; save one pod, startup or profile to a file",
                         path, LIMIT_JSON_BYTES >> 20);
    return status;
}

json_t *json_decode(const struct text *text, int *faulty_line)
{
    json_error_t fault;
    json_t *value = json_loadb(text->data, text->length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    *faulty_line = fault.line;
    return value;
}

/* Jansson's own message quotes the text at the fault, which may be a secret. */
int json_refuse(const char *path, int line, struct error *err)
{
    return error_set(err,
                     "%s:%d: the JSON is malformed or cut short here; save it again, one document to a file",
                     path, line);
}

json_t *json_file_read(struct source *source, const char *path, struct error *err)
{
    struct text text = {0};
    json_t *value = NULL;
    int line;
    if (json_file_text(source, path, &text, err) == 0 && !(value = json_decode(&text, &line)))
        json_refuse(path, line, err);
    free(text.data);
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
