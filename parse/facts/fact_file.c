/* Facts that the user measured, as key=value lines with the JSON's keys. A repeated key is another run. */
#include <ctype.h>

#include <ctype.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/lines.h"

static const char *read_collector(struct facts *facts, const char *name)
{
    for (enum collector collector = COLLECTOR_SERIAL; collector < COLLECTOR_COUNT; collector++) {
        if (strcasecmp(name, collector_names[collector]) == 0) {
            facts_observe_collector(facts, collector);
            return NULL;
        }
    }
    return "the collector is not one that jflame knows; write Serial, Parallel, G1, ZGC or Shenandoah";
}

static const char *read_line(void *context, char *line)
{
    char *rest;
    const char *key = strtok_r(line, "= \t", &rest), *value = strtok_r(NULL, "= \t", &rest);
    if (*line == '#')
        return NULL;
    if (!value)
        return "the line has no value; write it as ready_seconds=4.2, or remove it";
    if (strcmp(key, "collector") == 0)
        return read_collector(context, value);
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
    facts_observe(context, fact, FROM_USER, number);
    return NULL;
}

static int read_fact_file(struct source *source, const struct read_options *options,
                          struct recording *recording, struct error *err)
{
    return lines_read(source, recording->path, read_line, &recording->facts, err);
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
        if (*next != '#') {
            const char *key = next;
            while (next < end && (isalnum((unsigned char)*next) || *next == '_' || *next == '.'))
                next++;
            const char *equals = skip(next, end, " \t");
            if (next == key || equals == end || *equals != '=')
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
