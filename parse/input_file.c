#include "parse/input_file.h"

struct source *input_file_open(const struct input_file *file, const char *name, byte_counter *progress,
                               struct cores *cores, struct error *err)
{
    return file->archive ? source_open_bytes(file->bytes, file->size, file->is_packed, name, cores, err)
                         : source_open(file->path, name, progress, cores, err);
}

void input_file_free(struct input_file *file)
{
    free(file->path);
    free(file->archive);
    free(file->bytes);
}

void input_files_free(input_files *files)
{
    ARRAY_EACH (file, *files)
        input_file_free(file);
    free(files->items);
}
