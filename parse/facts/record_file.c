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

const struct reader record_file_reader = {
    .signature = JSON_SIGNATURE("\"" RECORD_FORMAT_KEY "\"\\s*:"),
    .read = read_record_file,
};
