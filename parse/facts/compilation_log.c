/* -XX:+LogCompilation, as far as the end of <tty>, which the JVM writes as it runs. */
#include <math.h>

#include "base/text.h"
#include "parse/facts/deoptimizations.h"
#include "parse/facts/launch_options.h"
#include "parse/formats.h"
#include "parse/xml.h"

struct compilation_log {
    XML_Parser parser;
    struct facts *facts;
    struct launch_options options;
    struct text content; /* of the current element, before <tty> */
    bool in_tty, compiles, complete;
    double levels[COMPILATION_LEVELS], code_cache_full;
    struct deoptimizations deoptimizations;
    char *trap_reason; /* while the trap's method is yet to come */
    double trap_ms;
};

/* Without tiered compilation there are no levels. Level 0 is the wrapper of a native method. */
static void count_compilation(struct compilation_log *log, const char **attributes)
{
    const char *stated = xml_attribute(attributes, "level");
    long level = !*stated && strcasecmp(xml_attribute(attributes, "compiler"), "c2") == 0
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
    text_truncate(&log->content, 0);
    if (strcmp(name, "tty") == 0) {
        log->in_tty = true;
    } else if (strcmp(name, "nmethod") == 0) {
        count_compilation(log, attributes);
    } else if (strcmp(name, "code_cache_full") == 0) {
        log->code_cache_full++;
    } else if (strcmp(name, "uncommon_trap") == 0 && *xml_attribute(attributes, "thread")) {
        free(log->trap_reason);
        log->trap_reason = memory_copy_string(xml_attribute(attributes, "reason"));
        log->trap_ms = fmax(1000 * strtod(xml_attribute(attributes, "stamp"), NULL), 0);
    } else if (strcmp(name, "jvms") == 0 && log->trap_reason) {
        count_trap(log, xml_attribute(attributes, "method"));
    }
}

static void add_content(void *context, const char *bytes, int length)
{
    enum { LONGEST = 1 << 22 }; /* twice what Linux allows a command line */
    struct compilation_log *log = context;
    if (!log->in_tty && log->content.length < LONGEST)
        text_add(&log->content, bytes, (size_t)length);
}

static void read_header(struct compilation_log *log, const char *name)
{
    char *rest, *line = log->content.length ? strtok_r(log->content.data, "\n", &rest) : NULL;
    if (line && strcmp(name, "name") == 0)
        observe_vm(log->facts, FROM_LOG, line);
    else if (line && strcmp(name, "release") == 0)
        observe_jdk(log->facts, FROM_LOG, line);
    else if (line && strcmp(name, "args") == 0)
        launch_options_set(&log->options, line);
    for (char *value; line && strcmp(name, "properties") == 0; line = strtok_r(NULL, "\n", &rest)) {
        if ((value = strchr(line, '='))) {
            *value++ = '\0';
            launch_options_add_property(&log->options, line, value, FROM_LOG, log->facts);
        }
    }
    text_truncate(&log->content, 0);
}

static void close_element(void *context, const char *name)
{
    struct compilation_log *log = context;
    if (!log->in_tty) {
        read_header(log, name);
    } else if (strcmp(name, "tty") == 0) {
        log->complete = true;
        XML_StopParser(log->parser, XML_FALSE);
    }
}

/*
 * The JVM copies properties and arguments into the log byte for byte, though XML forbids control characters
 * and Expat all that is not UTF-8. Only names within <tty> are read, and those are UTF-8.
 */
static void mask_forbidden(char *bytes, size_t count, bool *in_tty)
{
    const char *tty = *in_tty ? bytes : memmem(bytes, count, "<tty>", strlen("<tty>"));
    *in_tty = tty != NULL;
    for (char *at = bytes; at < (tty ? tty : bytes + count); at++)
        *at = (char)(*at & 0x80 ? '?' : *at);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (char)(bytes[i] > 0 && bytes[i] < ' ' && bytes[i] != '\n' ? ' ' : bytes[i]);
}

/* Expat is never told that the file ends, so one that a killed JVM left open is no error. */
static int parse(struct compilation_log *log, struct source *source, const char *path, struct error *err)
{
    char bytes[65536];
    ssize_t count;
    bool in_tty = false;
    while ((count = source_read(source, bytes, sizeof bytes, err)) > 0) {
        mask_forbidden(bytes, (size_t)count, &in_tty);
        bool parsed = xml_feed(log->parser, bytes, (size_t)count);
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
    struct compilation_log log = {memory_require(XML_ParserCreate("UTF-8")), &recording->facts};
    XML_SetUserData(log.parser, &log);
    XML_SetElementHandler(log.parser, open_element, close_element);
    XML_SetCharacterDataHandler(log.parser, add_content);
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
    launch_options_finish(&log.options, FROM_LOG, facts);
    free(log.content.data);
    free(log.trap_reason);
    return status;
}

const struct reader compilation_log_reader = {
    .signature = "\\A\\s*(?:<\\?xml[^>]*>\\s*)?<hotspot_log\\b",
    .read = read_compilation_log,
};
