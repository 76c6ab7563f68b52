#include "record/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json_text.h"
#include "parse/facts/record_file.h"
#include "parse/paths.h"
#include "record/figures.h"
#include "record/system.h"

#define SIDE_FILE "side.json"

/* The same command is another experiment once its jar has been built again. */
static json_t *describe_jars(const char *command)
{
    json_t *jars = json_array();
    char *words = memory_copy_string(command), *rest;
    for (char *word = strtok_r(words, " \t\n'\":=;", &rest); word;
         word = strtok_r(NULL, " \t\n'\":=;", &rest)) {
        if (text_ends_with(word, ".jar"))
            json_array_append_new(jars, figures_stamp_of(word));
    }
    free(words);
    return jars;
}

static json_t *describe_experiment(const variant_list *variants, const char *manner)
{
    json_t *sides = json_array();
    ARRAY_EACH (variant, *variants)
        json_array_append_new(
            sides, json_pack("{so so so so so so so si sf}", "label", json_of_text(variant->label), "command",
                             json_of_text(variant->command), "jars", describe_jars(variant->command), "ready",
                             json_of_text(variant->ready), "prepare", json_of_text(variant->prepare),
                             "warm_up", json_of_text(variant->warm_up), "load", json_of_text(variant->load),
                             "cpus", variant->cpus, "cpu_limit", variant->cpu_limit));
    return memory_require(json_pack("{ss so}", "manner", manner, "sides", sides));
}

static int refuse(const char *path, const char *action, struct error *err)
{
    return error_set(err, "%s: cannot %s it: %s; give --into a folder that you can write to", path, action,
                     strerror(errno));
}

int store_make_folder(const char *folder, struct error *err)
{
    char *path = memory_copy_string(folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    free(path);
    return mkdir(folder, S_IRWXU) < 0 && errno != EEXIST ? refuse(folder, "make", err) : 0;
}

/* Sides that share a folder are read as one experiment, except nights, which are recorded one at a time. */
static int check_entry(struct store *store, const char *path, struct error *err)
{
    bool is_own = text_index_of(path, (const char *const *)store->sides.items, store->sides.count) >= 0;
    char *name = text_format("%s/" SIDE_FILE, path);
    json_t *side = json_load_file(name, 0, NULL);
    free(name);
    bool is_recorded = json_object_get(side, RECORD_FORMAT_KEY),
         is_same = json_integer_value(json_object_get(side, RECORD_FORMAT_KEY)) == RECORD_FORMAT &&
                   json_equal(json_object_get(side, "experiment"), store->experiment);
    json_decref(side);
    if (is_recorded && !is_same && (is_own || store->sides.count > 1))
        return error_set(err,
                         "%s holds runs of other commands, options or jars, which are no repeats of these; "
                         "give --into another folder",
                         path);
    if (!is_own && store->sides.count > 2 && *text_file_name(path) != '.')
        return error_set(err, "%s would count as a side in the report; give --into a folder of its own",
                         path);
    if (!is_own)
        return 0;
    string_list starts = {0};
    int status = paths_list_folder(path, &starts, err);
    if (status == 0 && starts.count && !is_recorded)
        status =
            error_set(err, "%s holds files that jflame did not record; give --into another folder", path);
    ARRAY_EACH (start, starts) {
        unsigned number = (unsigned)strtoul(text_file_name(*start), NULL, 10);
        store->number = number >= store->number ? number + 1 : store->number;
    }
    string_list_free(&starts);
    return status;
}

int store_open(struct store *store, const char *path, const variant_list *variants, const char *manner,
               const struct site *site, struct error *err)
{
    *store = (struct store){memory_copy_string(path), .experiment = describe_experiment(variants, manner),
                            .open_jars = memory_require(json_object()), .number = 1};
    const char *separator = text_ends_with(path, "/") ? "" : "/";
    ARRAY_EACH (variant, *variants) {
        char *name = variant_file_name(variant);
        ARRAY_PUSH(store->sides, text_format("%s%s%s", path, separator, name));
        free(name);
    }
    string_list entries = {0};
    int status = store_make_folder(store->path, err) < 0 ? -1 : paths_list_folder(path, &entries, err);
    for (size_t i = 0; i < entries.count && status == 0; i++)
        status = check_entry(store, entries.items[i], err);
    string_list_free(&entries);
    if (status < 0)
        return -1;
    store->staging = text_format("%s/.staging.XXXXXX", path);
    if (!mkdtemp(store->staging))
        return refuse(path, "write to", err);
    site_adopt(site, store->staging);
    return 0;
}

void store_close(struct store *store)
{
    free(store->path);
    free(store->staging);
    string_list_free(&store->sides);
    json_decref(store->experiment);
    json_decref(store->open_jars);
}

int store_check_jars(struct store *store, size_t side, json_t *open_jars, struct error *err)
{
    char *name = text_format("%s/" SIDE_FILE, store->sides.items[side]);
    json_t *earlier = json_load_file(name, 0, NULL), *stamp;
    free(name);
    const char *path;
    int status = 0;
    json_object_foreach (json_object_get(earlier, "open_jars"), path, stamp) {
        json_t *now = json_object_get(open_jars, path);
        if (now && !json_equal(now, stamp))
            status = error_set(err,
                               "%s holds runs of another build of %s, which are no repeats of these; give "
                               "--into another folder",
                               store->sides.items[side], path);
    }
    json_decref(earlier);
    json_object_update(store->open_jars, open_jars);
    return status;
}

/* Writes `content`, or else a copy of the file `source`. */
static int write_file(const char *folder, const char *name, json_t *content, const char *source,
                      struct error *err)
{
    char *path = text_format("%s/%s", folder, name);
    *strrchr(path, '/') = '\0';
    int status = store_make_folder(path, err);
    path[strlen(path)] = '/';
    int out = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool is_written = content ? json_dumpfd(content, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12)) == 0
                              : copy_into(out, source);
    if (status == 0 && !is_written)
        status = refuse(path, "write", err);
    if (out >= 0 && close(out) < 0)
        status = refuse(path, "write", err);
    free(path);
    return status;
}

int store_stage(struct store *store, size_t side, json_t *description, const char *recording,
                const char *name, struct error *err)
{
    char *folder = text_format("%s/%zu", store->staging, side);
    remove_tree(folder); /* of a round that was given up */
    int status = write_file(folder, RECORD_START_FILE, description, NULL, err);
    if (status == 0 && recording)
        status = write_file(folder, name, NULL, recording, err);
    free(folder);
    return status;
}

int store_stage_head(struct store *store, size_t side, const char *source, off_t length, const char *name,
                     struct error *err)
{
    char *folder = text_format("%s/%zu", store->staging, side);
    int status = truncate(source, length) < 0 ? refuse(source, "shorten", err)
                                              : write_file(folder, name, NULL, source, err);
    free(folder);
    return status;
}

static int make_side(struct store *store, size_t side, struct error *err)
{
    char *path = text_format("%s/" SIDE_FILE, store->sides.items[side]);
    json_t *description =
        json_pack("{si si sO sO}", RECORD_FORMAT_KEY, RECORD_FORMAT, "position", (int)side + 1, "experiment",
                  store->experiment, "open_jars", store->open_jars);
    int status =
        access(path, F_OK) == 0 ? 0 : write_file(store->sides.items[side], SIDE_FILE, description, NULL, err);
    json_decref(description);
    free(path);
    return status;
}

/* A start's folder appears whole or not at all, and a rename never replaces one that holds anything. */
int store_commit(struct store *store, struct error *err)
{
    int status = 0;
    for (size_t side = 0; side < store->sides.count && status == 0; side++) {
        char *staged = text_format("%s/%zu", store->staging, side),
             *final = text_format("%s/%u", store->sides.items[side], store->number);
        status = make_side(store, side, err);
        if (status == 0 && rename(staged, final) < 0)
            status = refuse(final, "make", err);
        free(staged);
        free(final);
    }
    store->number++;
    return status;
}
