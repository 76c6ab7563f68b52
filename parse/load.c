#include "parse/load.h"

struct loader {
    const input_files *files;
    const struct read_options *options;
    struct catalog *catalog;
    struct loaded_file *loaded;
    pattern_list signatures;
};

static void read_one(void *context, void *item)
{
    struct loader *loader = context;
    const struct input_file *file = &loader->files->items[((struct range *)item)->first];
    struct loaded_file *loaded = &loader->loaded[((struct range *)item)->first];
    struct error err;
    loaded->status = read_file(file, loader->options, &loader->signatures, loader->catalog->cores,
                               &loaded->recording, &err);
    if (loaded->status == READ_FAILED)
        loaded->error = memory_copy_string(err.message);
}

static bool adopt_names(void *context, void *item)
{
    struct loader *loader = context;
    struct loaded_file *loaded = &loader->loaded[((struct range *)item)->first];
    struct error err;
    if (loaded->status == READ_DONE && catalog_adopt(loader->catalog, &loaded->recording, &err) < 0) {
        loaded->status = READ_FAILED;
        loaded->error = memory_copy_string(err.message);
    }
    return true;
}

/* Whether the key was there before. */
static bool note(struct intern *seen, const char *path, const char *stem, bool add)
{
    char *key = text_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, stem);
    bool found = intern_find(seen, key, strlen(key)) != INTERN_NONE;
    if (add)
        intern_add(seen, key, strlen(key));
    free(key);
    return found;
}

static void mark_copies(const input_files *files, struct loaded_file *loaded)
{
    struct intern seen; /* each profile's path without extensions, and the folder of each that is no output */
    intern_init(&seen);
    for (enum lineage lineage = LINEAGE_ORIGINAL; lineage <= LINEAGE_OUTPUT; lineage++) {
        for (size_t i = 0; i < files->count; i++) {
            const struct recording *recording = &loaded[i].recording;
            if (!files->items[i].in_folder || loaded[i].status != READ_DONE ||
                recording->lineage != lineage || !recording->runs.count ||
                (recording->runs.items->header.measure == MEASURE_STEPS && lineage == LINEAGE_ORIGINAL))
                continue;
            char *stem = paths_stem(recording->path);
            bool has_namesake = note(&seen, recording->path, stem, true);
            bool has_source = note(&seen, recording->path, "", lineage != LINEAGE_OUTPUT);
            if ((lineage != LINEAGE_ORIGINAL && has_namesake) || (lineage == LINEAGE_OUTPUT && has_source))
                loaded[i].status = READ_COPY;
            free(stem);
        }
    }
    intern_free(&seen);
}

struct loaded_file *load_files(const input_files *files, const struct read_options *options,
                               struct catalog *catalog)
{
    struct loader loader = {files, options, catalog, memory_zeroed(files->count, sizeof *loader.loaded),
                            read_signatures()};
    pipeline_run(&(struct pipeline){&loader, sizeof(struct range), .work = read_one, .commit = adopt_names,
                                    .count = files->count, .batch = 1},
                 catalog->cores);
    pattern_list_free(&loader.signatures);
    mark_copies(files, loader.loaded);
    return loader.loaded;
}

void loaded_files_free(struct loaded_file *loaded, size_t count)
{
    for (size_t i = 0; loaded && i < count; i++) {
        recording_free(&loaded[i].recording);
        free(loaded[i].error);
    }
    free(loaded);
}
