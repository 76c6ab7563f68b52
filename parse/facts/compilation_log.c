/* -XX:+LogCompilation. All that is wanted is in <tty>, which the JVM writes as it runs; the rest is not read.
 */
#include <expat.h>
#include <math.h>

#include "base/text.h"
#include "parse/facts/deoptimizations.h"
#include "parse/formats.h"

struct compilation_log {
    XML_Parser parser;
    bool compiles, complete;
    double levels[COMPILATION_LEVELS], code_cache_full;
    struct deoptimizations deoptimizations;
    char *trap_reason; /* while the trap's method is yet to come */
    double trap_ms;
};

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

/* Without tiered compilation there are no levels. Level 0 is the wrapper of a native method. */
static void count_compilation(struct compilation_log *log, const char **attributes)
{
    const char *stated = attribute(attributes, "level");
    long level = !*stated && strcasecmp(attribute(attributes, "compiler"), "c2") == 0
                     ? COMPILATION_LEVELS
                     : strtol(stated, NULL, 10);
    log->compiles = true;
    if (level >= 1 && level <= COMPILATION_LEVELS)
        log->levels[level - 1]++;
}

/* A method is written as "java.lang.String hashCode ()I". */
static void count_trap(struct compilation_log *log, const char *method)
{
    int class_length = (int)strcspn(method, " ");
    const char *name = method + class_length + (method[class_length] == ' ');
    char *dotted = text_format("%.*s.%.*s", class_length, method, (int)strcspn(name, " "), name);
    deoptimizations_add(&log->deoptimizations, log->trap_ms, dotted, log->trap_reason);
    free(dotted);
    free(log->trap_reason);
    log->trap_reason = NULL;
}

static void open_element(void *context, const char *name, const char **attributes)
{
    struct compilation_log *log = context;
    if (strcmp(name, "nmethod") == 0) {
        count_compilation(log, attributes);
    } else if (strcmp(name, "code_cache_full") == 0) {
        log->code_cache_full++;
    } else if (strcmp(name, "uncommon_trap") == 0 && *attribute(attributes, "thread")) {
        free(log->trap_reason);
        log->trap_reason = memory_copy_string(attribute(attributes, "reason"));
        log->trap_ms = fmax(1000 * strtod(attribute(attributes, "stamp"), NULL), 0);
    } else if (strcmp(name, "jvms") == 0 && log->trap_reason) {
        count_trap(log, attribute(attributes, "method"));
    }
}

static void close_element(void *context, const char *name)
{
    struct compilation_log *log = context;
    if (strcmp(name, "tty") == 0) {
        log->complete = true;
        XML_StopParser(log->parser, XML_FALSE);
    }
}

/* Expat is never told that the file ends, so one that a killed JVM left open is no error. */
static int parse(struct compilation_log *log, struct source *source, const char *path, struct error *err)
{
    char bytes[65536];
    ssize_t count;
    while ((count = source_read(source, bytes, sizeof bytes, err)) > 0) {
        bool parsed = XML_Parse(log->parser, bytes, (int)count, XML_FALSE) == XML_STATUS_OK;
        if (log->complete)
            return 0;
        if (!parsed)
            return error_set(
                err, "%s:%lu: the compilation log is damaged (%s); copy it again, or leave it out", path,
                XML_GetCurrentLineNumber(log->parser), XML_ErrorString(XML_GetErrorCode(log->parser)));
    }
    return (int)count;
}

static int read_compilation_log(struct source *source, const struct read_options *options,
                                struct recording *recording, struct error *err)
{
    struct compilation_log log = {memory_require(XML_ParserCreate("UTF-8"))};
    XML_SetUserData(log.parser, &log);
    XML_SetElementHandler(log.parser, open_element, close_element);
    int status = parse(&log, source, recording->path, err);
    struct facts *facts = &recording->facts;
    if (log.compiles) {
        double all = 0;
        for (int level = 0; level < COMPILATION_LEVELS; level++) {
            facts_observe(facts, FACT_LEVEL_1 + level, FROM_LOG, log.levels[level]);
            all += log.levels[level];
        }
        facts_observe(facts, FACT_COMPILATION_COUNT, FROM_LOG, all);
        facts_observe(facts, FACT_DEOPTIMIZATIONS, FROM_LOG, (double)log.deoptimizations.times_ms.count);
    }
    if (log.compiles || log.code_cache_full)
        facts_observe(facts, FACT_CODE_CACHE_FULL, FROM_LOG, log.code_cache_full);
    deoptimizations_finish(&log.deoptimizations, FROM_LOG, facts);
    if (!log.complete)
        ARRAY_PUSH(
            recording->warnings,
            text_format("%s: the compilation log ends early, as when the JVM is killed or still runs; its "
                        "counts go as far as line %lu",
                        recording->path, XML_GetCurrentLineNumber(log.parser)));
    XML_ParserFree(log.parser);
    free(log.trap_reason);
    return status;
}

const struct reader compilation_log_reader = {
    .signature = "\\A\\s*(?:<\\?xml[^>]*>\\s*)?<hotspot_log\\b",
    .read = read_compilation_log,
};
