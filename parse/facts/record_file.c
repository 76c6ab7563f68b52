#include "parse/facts/record_file.h"

#include "parse/formats.h"
#include "parse/json_file.h"

/* 0 if it is missing or absurd. */
static uint64_t whole_at(json_t *root, const char *key)
{
    double number = json_number_value(json_object_get(root, key));
    return number > 0 && number < (double)INT64_MAX ? (uint64_t)number : 0;
}

static void read_start(json_t *root, struct facts *facts)
{
    const char *key;
    json_t *value, *all = json_object_get(root, "facts");
    double main_cpu = json_number_value(json_object_get(all, fact_terms[FACT_MAIN_CPU_SECONDS].key));
    int timed =
        json_object_get(all, fact_terms[FACT_LOAD_SECONDS].key) ? FACT_LOAD_SECONDS : FACT_READY_SECONDS;
    json_object_foreach (all, key, value) {
        int fact = term_find(fact_terms, FACT_COUNT, key);
        double number = json_is_number(value) ? json_number_value(value) : -1;
        if (fact >= 0)
            facts_observe(facts, fact, FROM_RECORD, number);
        if ((fact == timed || fact == FACT_READY_ALONE_SECONDS) && number > 0 && number < FACT_MOST)
            ARRAY_PUSH(facts->starts,
                       (struct timed_start){whole_at(root, "round"), number,
                                            json_is_true(json_object_get(root, "lockstep")),
                                            main_cpu > 0 && main_cpu < FACT_MOST ? main_cpu : 0});
    }
}

static int read_record_file(struct source *source, const struct read_options *options,
                            struct recording *recording, struct error *err)
{
    json_t *root = json_file_read(source, recording->path, err);
    if (!root)
        return -1;
    bool is_known = whole_at(root, RECORD_FORMAT_KEY) == RECORD_FORMAT;
    recording->position = (unsigned)whole_at(root, "position");
    read_start(root, &recording->facts);
    json_decref(root);
    return is_known
               ? 0
               : error_set(err, "%s: a later jflame recorded it, in a format that this one lacks; upgrade",
                           recording->path);
}

/* The file may have been packed since. */
static const struct input_file *start_of_load(const input_files *files, const struct input_file *load)
{
    const char *name = strstr(load->path, RECORD_LOAD_FILE);
    for (size_t i = 0; name && i < files->count; i++)
        if (strncmp(files->items[i].path, load->path, (size_t)(name - load->path)) == 0 &&
            text_starts_with(files->items[i].path + (name - load->path), RECORD_START_FILE))
            return &files->items[i];
    return NULL;
}

bool record_choose_window(const input_files *files, const struct input_file *file, struct cores *cores,
                          struct read_options *options)
{
    const struct input_file *start =
        options->from.given || options->to.given ? NULL : start_of_load(files, file);
    if (!start)
        return false;
    struct error told_by_its_reader;
    struct source *source = input_file_open(start, start->path, NULL, cores, &told_by_its_reader);
    json_t *root = source ? json_file_read(source, start->path, &told_by_its_reader) : NULL;
    double from_ms, to_ms;
    bool is_stated = json_unpack(root, "{s[FF]}", RECORD_LOAD_KEY, &from_ms, &to_ms) == 0;
    if (is_stated) {
        options->from = (struct instant){true, true, from_ms};
        options->to = (struct instant){true, true, to_ms};
    }
    json_decref(root);
    source_close(source);
    return is_stated;
}

const struct reader record_file_reader = {
    .signature = JSON_SIGNATURE("\"" RECORD_FORMAT_KEY "\"\\s*:"),
    .read = read_record_file,
};
