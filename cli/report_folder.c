#include "cli/report_folder.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/report/report_data.h"

static bool lists(const string_list *files, const char *name)
{
    return text_index_of(name, (const char *const *)files->items, files->count) >= 0;
}

/* Add the files that an earlier report's JSON lists. Adds nothing if the path holds anything else. */
static void read_former_files(const char *path, string_list *files)
{
    json_t *report = json_load_file(path, 0, NULL), *names = json_object_get(report, "files");
    for (size_t i = 0; json_object_get(report, "drifts") && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !strchr(name, '/'))
            ARRAY_PUSH(*files, memory_copy_string(name));
    }
    json_decref(report);
}

int report_folder_begin(struct report_folder *folder, const char *path, struct error *err)
{
    *folder = (struct report_folder){.path = path};
    staging_begin(&folder->staging);
    folder->created = mkdir(path, 0777) == 0;
    if (!folder->created && errno != EEXIST)
        return error_set(err, "%s: cannot create the folder: %s; choose another place with -o", path,
                         strerror(errno));
    char *json = text_format("%s/" REPORT_JSON, path);
    read_former_files(json, &folder->former);
    free(json);
    return 0;
}

FILE *report_folder_open(struct report_folder *folder, const char *name, struct error *err)
{
    char *path = text_format("%s/%s", folder->path, name);
    struct stat status;
    FILE *out = NULL;
    if (lstat(path, &status) == 0 && (!lists(&folder->former, name) || !S_ISREG(status.st_mode)))
        error_set(
            err,
            "%s is not from a jflame report, so it stays as it is; move it, or choose another folder with -o",
            path);
    else
        out = staging_open(&folder->staging, path, err);
    ARRAY_PUSH(folder->files, memory_copy_string(name));
    free(path);
    return out;
}

char *report_folder_name(const struct report_folder *folder, const char *prefix, const char *label,
                         const char *extension)
{
    char *stem = text_format("%s-%.100s", prefix, label);
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '.' && *at != '_')
            *at = '-';
    char *name = text_format("%s.%s", stem, extension);
    for (int copy = 2; lists(&folder->files, name); copy++) {
        free(name);
        name = text_format("%s-%d.%s", stem, copy, extension);
    }
    free(stem);
    return name;
}

int report_folder_finish(struct report_folder *folder, int status, struct error *err)
{
    status = staging_finish(&folder->staging, status, err);
    ARRAY_EACH (name, folder->former) {
        char *path = text_format("%s/%s", folder->path, *name);
        if (status == 0 && !lists(&folder->files, *name))
            unlink(path);
        free(path);
    }
    if (status < 0 && folder->created)
        rmdir(folder->path);
    string_list_free(&folder->former);
    string_list_free(&folder->files);
    return status;
}
