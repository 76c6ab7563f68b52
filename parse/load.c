#include "parse/load.h"

#include <sys/stat.h>

#include "base/pipeline.h"

struct loader {
    const input_files *files;
    const struct read_options *options;
    struct catalog *catalog;
    struct loaded_file *loaded;
    size_t next;
};

static bool take_file(void *context, void *item)
{
    struct loader *loader = context;
    *(size_t *)item = loader->next;
    return loader->next++ < loader->files->count;
}

/* Many files keep the cores busy by themselves, and a small file is not worth a thread. */
static unsigned jobs_for_file(const struct loader *loader, const char *path)
{
    enum { SMALL_FILE = 256 * 1024 };
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < SMALL_FILE)
        return 1;
    size_t files = loader->files->count;
    return (unsigned)((loader->options->jobs + files - 1) / files);
}

static void read_one(void *context, void *item)
{
    struct loader *loader = context;
    const struct input_file *file = &loader->files->items[*(size_t *)item];
    struct loaded_file *loaded = &loader->loaded[*(size_t *)item];
    struct read_options options = *loader->options;
    options.jobs = jobs_for_file(loader, file->path);
    struct error err;
    loaded->status = read_file(file->path, file->named, &options, &loaded->recording, &err);
    if (loaded->status == READ_FAILED)
        loaded->error = memory_copy_string(err.message);
}

static bool adopt_names(void *context, void *item)
{
    struct loader *loader = context;
    struct loaded_file *loaded = &loader->loaded[*(size_t *)item];
    if (loaded->status == READ_DONE)
        catalog_adopt(loader->catalog, &loaded->recording);
    return true;
}

struct loaded_file *load_files(const input_files *files, const struct read_options *options,
                               struct catalog *catalog)
{
    struct loader loader = {files, options, catalog, memory_zeroed(files->count, sizeof *loader.loaded), 0};
    unsigned workers = files->count < options->jobs ? (unsigned)files->count : options->jobs;
    pipeline_run(&(struct pipeline){&loader, sizeof(size_t), take_file, read_one, adopt_names, NULL},
                 workers);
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
