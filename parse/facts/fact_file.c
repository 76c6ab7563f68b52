/* Facts that the user measured, as key=value lines with the JSON's keys. A repeated key is another run. */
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

/* Nothing but comments and assignments may come before a known key, which rules out scripts and manuals. */
static bool recognise_fact_file(const char *head, size_t length)
{
    struct text expression = {0};
    text_put(&expression, "\\A(?!#!)(?:\\s*+(?:#|[\\w.]++[ \\t]*=).*+)*?\\s*+(?:collector");
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        text_printf(&expression, "|\\Q%s\\E", fact_terms[fact].key);
    text_put(&expression, ")[ \\t]*=");
    bool found = lines_match(head, length, expression.data);
    free(expression.data);
    return found;
}

const struct reader fact_file_reader = {recognise_fact_file, read_fact_file};
