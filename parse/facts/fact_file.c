/* Facts that the user measured, as key=value or key: value lines with the JSON's keys. A repeated key is
 * another run. */
#include <ctype.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/lines.h"

struct fact_file {
    struct facts *facts;
    struct text complaint; /* one that had to be composed */
};

static const char *read_collector(struct fact_file *file, const char *name)
{
    if (collector_named(name)) {
        facts_observe_collector(file->facts, FROM_USER, collector_named(name));
        return NULL;
    }
    text_put(&file->complaint, "the collector is not one that jflame knows; write ");
    for (size_t i = 0; i < collector_count; i++)
        TEXT_PUT_ALL(&file->complaint,
                     i == 0                    ? ""
                     : i + 1 < collector_count ? ", "
                                               : " or ",
                     collectors[i].name);
    return file->complaint.data;
}

static const char *read_line(void *context, char *line)
{
    struct fact_file *file = context;
    char *rest;
    const char *key = strtok_r(line, "=: \t", &rest), *value = strtok_r(NULL, "=: \t", &rest);
    if (*line == '#' || strcmp(line, "---") == 0)
        return NULL;
    if (!value)
        return "the line has no value; write it as ready_seconds=4.2, or remove it";
    if (strcmp(key, "collector") == 0)
        return read_collector(file, value);
    int fact = term_find(fact_terms, FACT_COUNT, key);
    if (fact < 0)
        return "the key is not a fact that jflame knows; docs/inputs.md lists them";
    char *end;
    double number = strtod(value, &end);
    const char *more = strtok_r(NULL, " \t", &rest);
    if (*end || (more && *more != '#') || !(isdigit((unsigned char)*value) || *value == '.') ||
        !(number < FACT_MOST))
        return "the value is not a plain number; write it without a sign or a unit, and with a point for "
               "decimals";
    facts_observe(file->facts, fact, FROM_USER, number);
    return NULL;
}

static int read_fact_file(struct source *source, const struct read_options *options,
                          struct recording *recording, struct error *err)
{
    struct fact_file file = {&recording->facts};
    int status = lines_read(source, recording->path, read_line, &file, err);
    free(file.complaint.data);
    return status;
}

static const char *skip(const char *next, const char *end, const char *set)
{
    while (next < end && *next && strchr(set, *next))
        next++;
    return next;
}

static bool is_known_key(const char *key, size_t length)
{
    for (enum fact fact = 0; fact <= FACT_COUNT; fact++) {
        const char *known = fact < FACT_COUNT ? fact_terms[fact].key : "collector";
        if (strlen(known) == length && memcmp(known, key, length) == 0)
            return true;
    }
    return false;
}

/* Nothing but comments and assignments may come before a known key, which rules out scripts and manuals. */
static bool recognise_fact_file(const char *head, size_t length)
{
    if (length >= 2 && memcmp(head, "#!", 2) == 0)
        return false;
    for (const char *next = head, *end = head + length; (next = skip(next, end, " \t\n\v\f\r")) < end;) {
        if (*next != '#' && *next != '-') {
            const char *key = next;
            while (next < end && (isalnum((unsigned char)*next) || *next == '_' || *next == '.'))
                next++;
            const char *equals = skip(next, end, " \t");
            if (next == key || equals == end || (*equals != '=' && *equals != ':'))
                return false;
            /* Any YAML may have such a key, but then with other things than a value under it. */
            const char *value = skip(equals + 1, end, " \t");
            if (*equals == ':' && (value == end || !isalnum((unsigned char)*value)))
                return false;
            if (is_known_key(key, (size_t)(next - key)))
                return true;
        }
        while (next < end && *next != '\n' && *next != '\r')
            next++;
    }
    return false;
}

const struct reader fact_file_reader = {recognise_fact_file, read_fact_file};
