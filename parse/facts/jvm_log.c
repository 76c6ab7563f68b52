/*
 * A log with any mix of -Xlog:gc*, -Xlog:class+load and Spring's own lines, as a container's output is. Only
 * numbers are taken from it.
 */
#include "base/text.h"

#include "parse/formats.h"
#include "parse/lines.h"
#include "parse/stacks/collapsed_frame.h"

/* One JVM's part of the log. */
struct jvm_log {
    struct facts *facts;
    bool names_collector, collects, holds_stacks;
    double pauses, paused_ms, classes, shared_classes;
};

/* The JVM writes decimals as its locale does. */
static double read_decimal(char *digits, char **end)
{
    char *comma = digits + strspn(digits, "0123456789");
    if (*comma == ',')
        *comma = '.';
    return strtod(digits, end);
}

static char *after(char *text, const char *prefix)
{
    return text_starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

static void end_jvm(struct jvm_log *log)
{
    /* With plain -Xlog:gc, ZGC logs its collections but not their pauses. */
    if (log->pauses || (log->names_collector && !log->collects)) {
        facts_observe(log->facts, FACT_GC_COUNT, FROM_LOG, log->pauses);
        facts_observe(log->facts, FACT_GC_PAUSE_MS, FROM_LOG, log->paused_ms);
    }
    if (log->classes) {
        facts_observe(log->facts, FACT_CLASSES_LOADED, FROM_LOG, log->classes);
        facts_observe(log->facts, FACT_CLASSES_FROM_CDS, FROM_LOG, log->shared_classes);
    }
    *log = (struct jvm_log){log->facts, .holds_stacks = log->holds_stacks};
}

/* GC(3) Pause Young (Normal) 31M->13M(388M) 15.993ms; ZGC puts a generation, such as "Y: ", before it. */
static void read_collection(struct jvm_log *log, char *message)
{
    log->collects = true;
    char *what = message + strspn(message, "0123456789) "), *last_word = strrchr(message, ' '), *unit;
    if (*what && after(what + 1, ": "))
        what += strlen("Y: ");
    if (!after(what, "Pause ") || !last_word)
        return;
    double milliseconds = read_decimal(last_word + 1, &unit);
    if (strcmp(unit, "ms") == 0 && milliseconds >= 0) {
        log->pauses++;
        log->paused_ms += milliseconds;
    }
}

static const struct collector *announced_collector(const char *message)
{
    EACH_COLLECTOR (collector)
        if (strcmp(message, collector->log_line) == 0)
            return collector;
    return NULL;
}

static void read_gc_line(struct jvm_log *log, char *message)
{
    const struct collector *collector = announced_collector(message);
    char *rest;
    if (collector) {
        if (log->names_collector)
            end_jvm(log);
        log->names_collector = true;
        facts_observe_collector(log->facts, collector);
    } else if ((rest = after(message, "GC("))) {
        read_collection(log, rest);
    } else if (after(message, "CPUs: ") && (rest = strstr(message, " total, "))) {
        facts_observe(log->facts, FACT_MACHINE_CPUS, FROM_LOG, strtod(after(message, "CPUs: "), NULL));
        facts_observe(log->facts, FACT_CPUS_SEEN, FROM_LOG, strtod(rest + strlen(" total, "), NULL));
    } else if ((rest = after(message, "Parallel Workers: "))) {
        facts_observe(log->facts, FACT_GC_THREADS, FROM_LOG, strtod(rest, NULL));
    }
}

/* Started OrdersApplication in 36.2 seconds (process running for 40.9) */
static void read_spring_line(struct jvm_log *log, char *line)
{
    char *name = strstr(line, "Started "), *unit;
    char *digits = name ? strchr(name + strlen("Started "), ' ') : NULL;
    if (!digits || !(digits = after(digits, " in ")))
        return;
    double seconds = read_decimal(digits, &unit);
    if (after(unit, " seconds (process running") || after(unit, " seconds (JVM running"))
        facts_observe(log->facts, FACT_SPRING_STARTED_SECONDS, FROM_LOG, seconds);
}

/* The tags are the last of a line's decorations: [0.641s][info][gc,start    ] */
static char *message_with_tags(char *line, const char *opening)
{
    char *tags = strstr(line, opening);
    if (!tags || !strchr(", ]", tags[strlen(opening)]))
        return NULL;
    char *close = strchr(tags, ']');
    return close ? after(close, "] ") : NULL;
}

static const char *read_line(void *context, char *line)
{
    struct jvm_log *log = context;
    char *message;
    if ((message = message_with_tags(line, "[gc"))) {
        read_gc_line(log, message);
    } else if ((message = message_with_tags(line, "[class,load"))) {
        char *source = strchr(message, ' ');
        log->classes += source && after(source, " source: ");
        log->shared_classes += source && after(source, " source: shared objects file");
    } else {
        read_spring_line(log, line);
        log->holds_stacks |= collapsed_frame(line, strcspn(line, ";")).thread_id >= 0 && strchr(line, ';');
    }
    return NULL;
}

static int read_jvm_log(struct source *source, const struct read_options *options,
                        struct recording *recording, struct error *err)
{
    struct jvm_log log = {&recording->facts};
    int status = lines_read(source, recording->path, read_line, &log, err);
    end_jvm(&log);
    if (log.holds_stacks)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s: this was read as a log, so the stacks far down in it were "
                               "not; move them to a file of their own",
                               recording->path));
    return status;
}

/* A long log of Spring's shows what it is well before the line that is wanted. */
const struct reader jvm_log_reader = {
    .signature =
        "\\]\\[(?:gc|class,load)[a-z,]* *\\] |Started \\S+ in [\\d.,]+ seconds \\((?:process|JVM) running|"
        ":: Spring Boot ::|Starting \\S+ (?:v\\S+ )?using Java \\d",
    .read = read_jvm_log,
};
