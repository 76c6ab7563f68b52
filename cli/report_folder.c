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

/* Add the files that an earlier report's JSON lists. Adds nothing if the file holds anything else. */
static void read_former_files(const char *folder, string_list *files)
{
    char *text = report_file_text(folder, REPORT_JSON);
    json_t *report = json_loads(text, 0, NULL), *names = json_object_get(report, "files");
    for (size_t i = 0; json_object_get(report, "drifts") && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !strchr(name, '/'))
            ARRAY_PUSH(*files, memory_copy_string(name));
    }
    json_decref(report);
    free(text);
}

int report_folder_begin(struct report_folder *folder, const char *path, struct error *err)
{
    *folder = (struct report_folder){.path = path};
    staging_begin(&folder->staging);
    folder->created = mkdir(path, 0777) == 0;
    if (!folder->created && errno != EEXIST)
        return error_set(err, "%s: cannot create the folder: %s; choose another place with -o", path,
                         strerror(errno));
    read_former_files(path, &folder->former);
    return 0;
}

/* `status` is filled if there is a file of this name. */
static bool find_file(const struct report_folder *folder, const char *name, struct stat *status)
{
    char *path = text_format("%s/%s", folder->path, name);
    bool found = lstat(path, status) == 0;
    free(path);
    return found;
}

bool report_folder_holds(const struct report_folder *folder, const char *name)
{
    struct stat status;
    return find_file(folder, name, &status) && S_ISREG(status.st_mode) && lists(&folder->former, name);
}

void report_folder_keep(struct report_folder *folder, const char *name)
{
    ARRAY_PUSH(folder->files, memory_copy_string(name));
}

FILE *report_folder_open(struct report_folder *folder, const char *name, struct error *err)
{
    char *path = text_format("%s/%s", folder->path, name);
    struct stat status;
    FILE *out = NULL;
    if (find_file(folder, name, &status) && !report_folder_holds(folder, name))
        error_set(
            err,
            "%s is not from a jflame report, so it stays as it is; move it, or choose another folder with -o",
            path);
    else
        out = staging_open(&folder->staging, path, err);
    report_folder_keep(folder, name);
    free(path);
    return out;
}

int report_folder_close(struct report_folder *folder, FILE *out, int status, struct error *err)
{
    return finish_output(out, ARRAY_LAST(folder->staging.files).path, status, err);
}

char *report_file_text(const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name), *text = NULL;
    size_t capacity = 0;
    struct stat status;
    FILE *in = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (in && getdelim(&text, &capacity, '\0', in) != status.st_size) {
        free(text);
        text = NULL;
    }
    if (in)
        fclose(in);
    free(path);
    return text;
}

char *report_page_name(struct intern *taken, const char *label)
{
    char *stem = text_format("entry-%.100s", label);
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '.' && *at != '_')
            *at = '-';
    char *name = text_format("%s.html", stem);
    for (int copy = 2; intern_find(taken, name, strlen(name)) != INTERN_NONE; copy++) {
        free(name);
        name = text_format("%s-%d.html", stem, copy);
    }
    intern_add(taken, name, strlen(name));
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
