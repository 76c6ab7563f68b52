#include "parse/parts.h"

typedef struct recording *recording_pointer;

static int compare_parts(const void *left, const void *right)
{
    const struct recording *a = *(const recording_pointer *)left, *b = *(const recording_pointer *)right;
    int order = strcmp(a->part.series, b->part.series);
    order = order ? order : memory_compare_doubles(&a->part.time_ms, &b->part.time_ms);
    return order ? order : (a > b) - (a < b);
}

static int read_series(const recording_pointer *parts, size_t count, struct read_options options,
                       struct catalog *catalog, struct error *err)
{
    struct text joined = {0};
    for (size_t i = 0; i < count; i++)
        text_put(&joined, parts[i]->part.text);
    char *path = memory_copy_string(parts[0]->path);
    for (size_t i = 0; i < count; i++) {
        struct recording emptied;
        recording_init(&emptied, parts[i]->path);
        recording_free(parts[i]);
        *parts[i] = emptied;
    }
    recording_free(parts[0]);
    struct input_file file = {path, true, .archive = path, .bytes = joined.data, .size = joined.length};
    pattern_list signatures = read_signatures();
    options.is_joined = true;
    int status = read_file(&file, &options, &signatures, catalog->cores, parts[0], err) == READ_DONE
                     ? catalog_adopt(catalog, parts[0], err)
                     : -1;
    pattern_list_free(&signatures);
    free(joined.data);
    free(path);
    return status;
}

int parts_join(struct loaded_file *loaded, size_t count, const struct read_options *options,
               struct catalog *catalog, struct error *err)
{
    ARRAY(recording_pointer) parts = {0};
    for (size_t i = 0; i < count; i++)
        if (loaded[i].recording.part.text)
            ARRAY_PUSH(parts, &loaded[i].recording);
    ARRAY_SORT(parts, compare_parts);
    int status = 0;
    for (size_t first = 0, end = 0; status == 0 && first < parts.count; first = end) {
        while (end < parts.count &&
               strcmp(parts.items[end]->part.series, parts.items[first]->part.series) == 0)
            end++;
        status = read_series(parts.items + first, end - first, *options, catalog, err);
    }
    free(parts.items);
    return status;
}
