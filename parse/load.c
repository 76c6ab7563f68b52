#include "parse/load.h"

#include "parse/facts/record_file.h"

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
    struct read_options options = *loader->options;
    options.is_of_load = record_choose_window(loader->files, file, loader->catalog->cores, &options);
    loaded->status =
        read_file(file, &options, &loader->signatures, loader->catalog->cores, &loaded->recording, &err);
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

struct loaded_file *load_files(const input_files *files, const struct read_options *options,
                               struct catalog *catalog)
{
    struct loader loader = {files, options, catalog, memory_zeroed(files->count, sizeof *loader.loaded),
                            read_signatures()};
    pipeline_run(&(struct pipeline){&loader, sizeof(struct range), .work = read_one, .commit = adopt_names,
                                    .count = files->count, .batch = 1},
                 catalog->cores);
    pattern_list_free(&loader.signatures);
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
