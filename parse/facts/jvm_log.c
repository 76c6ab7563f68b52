/*
 * A log with any mix of -Xlog:gc*, -Xlog:class+load and frameworks' own lines, as a container's output is.
 * Only numbers, and the names of classes and jars, are taken from it.
 */
#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "base/timestamp.h"
#include "parse/facts/class_log.h"
#include "parse/facts/launch_options.h"
#include "parse/formats.h"
#include "parse/lines.h"
#include "parse/stacks/collapsed_frame.h"

/* One JVM's part of the log. */
struct jvm_log {
    struct facts *facts;
    bool names_collector, loads_first_class, collects, holds_stacks;
    double pauses, paused_ms;
    double last_id, last_ms; /* of the last pause */
    struct class_log classes;
    double last_uptime; /* of the last "Started" line */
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
    class_log_finish(&log->classes, log->facts);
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
        /* Up to JDK 11, Serial's full collection runs within the young one that began before it. */
        double id = strtod(message, NULL);
        bool encloses = log->pauses && id + 1 == log->last_id && after(what, "Pause Young") &&
                        milliseconds >= log->last_ms;
        log->pauses += !encloses;
        log->paused_ms += milliseconds - (encloses ? log->last_ms : 0);
        log->last_id = id;
        log->last_ms = milliseconds;
    }
}

static const struct collector *announced_collector(const char *message)
{
    EACH_COLLECTOR (collector)
        if (strcmp(message, collector->log_line) == 0)
            return collector;
    return NULL;
}

static bool read_gc_line(struct jvm_log *log, char *message)
{
    const struct collector *collector = announced_collector(message);
    char *rest;
    if (collector) {
        if (log->names_collector)
            end_jvm(log);
        log->names_collector = true;
        facts_observe_collector(log->facts, FROM_LOG, collector);
    } else if ((rest = after(message, "GC("))) {
        read_collection(log, rest);
    } else if (after(message, "CPUs: ") && (rest = strstr(message, " total, "))) {
        facts_observe(log->facts, FACT_MACHINE_CPUS, FROM_LOG, strtod(after(message, "CPUs: "), NULL));
        facts_observe(log->facts, FACT_CPUS_SEEN, FROM_LOG, strtod(rest + strlen(" total, "), NULL));
    } else if ((rest = after(message, "Version: ")) && text_ends_with(rest, " (release)")) {
        observe_jdk(log->facts, FROM_LOG, rest);
    } else if ((rest = after(message, "Heap Max Capacity: ")) || (rest = after(message, "Max Capacity: "))) {
        observe_heap(log->facts, FROM_LOG, rest);
    } else if ((rest = after(message, "Parallel Workers: "))) {
        facts_observe(log->facts, FACT_GC_THREADS, FROM_LOG, strtod(rest, NULL));
    } else {
        return false;
    }
    return true;
}

/*
 * A JVM can start several contexts: a small bootstrap one within the application's, or one after another.
 * Those are one run, which takes as long as the longest. Logs that were joined hold several runs.
 */
static void observe_start(struct jvm_log *log, double seconds, double uptime)
{
    struct observations *known = &log->facts->of[FACT_SPRING_STARTED_SECONDS];
    double *last = known->runs.count ? &ARRAY_LAST(known->runs) : NULL, rounding = 0.1;
    if (last && uptime > log->last_uptime &&
        (*last < seconds / 2 || uptime - seconds > log->last_uptime - rounding))
        *last = fmax(*last, seconds);
    else
        facts_observe(log->facts, FACT_SPRING_STARTED_SECONDS, FROM_LOG, seconds);
    log->last_uptime = uptime;
}

/* Started OrdersApplication in 36.2 seconds (process running for 40.9) */
static void read_spring_line(struct jvm_log *log, char *line)
{
    char *name = strstr(line, "Started "), *unit;
    char *digits = name ? strchr(name + strlen("Started "), ' ') : NULL;
    if (!digits || !(digits = after(digits, " in ")))
        return;
    double seconds = read_decimal(digits, &unit);
    char *uptime = after(unit, " seconds (process running for ");
    if (uptime || (uptime = after(unit, " seconds (JVM running for ")))
        observe_start(log, seconds, read_decimal(uptime, &unit));
}

/* A line holds `mark`, and somewhere from there on `before`, a number and `unit`. */
static const struct {
    const char *mark, *before, *unit;
    double per_second;
} started_lines[] = {
    {"Quarkus ", " started in ", "s.", 1},
    {"Startup completed in ", " in ", "ms", 1000},       /* Micronaut */
    {"Server startup in ", " in [", "] millisec", 1000}, /* Tomcat */
    {"Server startup in ", " in ", " ms", 1000},         /* Tomcat before 9 */
    {"Started @", "@", "ms", 1000},                      /* Jetty before 10 */
    {"Server@", "] @", "ms", 1000},                      /* Jetty */
};

/* Tomcat groups the digits as its locale does. */
static double read_grouped(char *digits, char **end)
{
    double number = 0;
    for (*end = digits;
         isdigit((unsigned char)**end) || (**end && (strchr(",.'", **end) || **end & 0x80 ||
                                                     (**end == ' ' && isdigit((unsigned char)(*end)[1]))));
         ++*end)
        number = isdigit((unsigned char)**end) ? 10 * number + (**end - '0') : number;
    return number;
}

static void read_server_line(struct jvm_log *log, char *line)
{
    for (size_t i = 0; i < COUNT_OF(started_lines); i++) {
        char *at = strstr(line, started_lines[i].mark), *unit;
        if (!at || !(at = strstr(at, started_lines[i].before)))
            continue;
        at += strlen(started_lines[i].before);
        double number = started_lines[i].per_second == 1 ? read_decimal(at, &unit) : read_grouped(at, &unit);
        if (unit > at && after(unit, started_lines[i].unit))
            facts_observe(log->facts, FACT_SERVER_STARTED_SECONDS, FROM_LOG,
                          number / started_lines[i].per_second);
    }
}

/* What follows -Xlog's decorators, any or none, and what `kubectl logs` can put before them. */
static char *find_message(char *line)
{
    const char *stamp_end = timestamp_parse(line, &(double){0});
    char *message = stamp_end && *stamp_end == ' ' ? line + (stamp_end + 1 - line) : line;
    for (char *close = strstr(message, "] "); close; close = *message == '[' ? strstr(message, "] ") : NULL)
        message = close + strlen("] ");
    return message;
}

/* Starting OrdersApplication v1.4 using Java 17.0.15 with PID 1 */
static void read_java_version(struct jvm_log *log, char *line)
{
    char *version = strstr(line, "Starting ");
    if (version && (version = strstr(version, " using Java ")) &&
        isdigit((unsigned char)*(version += strlen(" using Java "))))
        observe_jdk(log->facts, FROM_LOG, version);
}

static const char *read_line(void *context, char *line)
{
    struct jvm_log *log = context;
    char *message = find_message(line);
    log->loads_first_class |=
        after(message, "java.lang.Object ") || after(message, "[Loaded java.lang.Object ");
    if (class_log_read(&log->classes, line, message) || read_gc_line(log, message))
        return NULL;
    if (strstr(line, "tart")) {
        read_spring_line(log, line);
        read_server_line(log, line);
        read_java_version(log, line);
    }
    log->holds_stacks |= after(message, "Full thread dump ") ||
                         (collapsed_frame(line, strcspn(line, ";")).thread_id >= 0 && strchr(line, ';'));
    return NULL;
}

/* The JVM moves a full gc.log to gc.log.0, the next to gc.log.1, and so on; and an earlier JVM's likewise. */
static struct recording_part place_in_rotation(const struct jvm_log *log, const char *path)
{
    char *series = memory_copy_string(path), *dot = strrchr(series, '.');
    if (dot && (strcmp(dot, ".gz") == 0 || strcmp(dot, ".zst") == 0)) {
        *dot = '\0';
        dot = strrchr(series, '.');
    }
    bool is_numbered = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    double number = is_numbered ? strtod(dot + 1, NULL) : INFINITY;
    if (is_numbered)
        *dot = '\0';
    bool begins_midway =
        (log->collects || log->classes.count) && !log->names_collector && !log->loads_first_class;
    return (struct recording_part){.series = series, .time_ms = number, .begins_run = !begins_midway};
}

static int read_jvm_log(struct source *source, const struct read_options *options,
                        struct recording *recording, struct error *err)
{
    struct jvm_log log = {&recording->facts};
    int status = lines_read(source, recording->path, read_line, &log, err);
    recording->part = place_in_rotation(&log, recording->path);
    end_jvm(&log);
    if (log.holds_stacks)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s: this was read as a log, so the stacks far down in it were "
                               "not; move them to a file of their own",
                               recording->path));
    return status;
}

/* A long log shows what it is well before the line that is wanted. */
const struct reader jvm_log_reader = {
    .signature = "\\[(?:gc|class,load)[a-z,]* *\\] |"
                 "^\\[Loaded java\\.lang\\.Object from |\\[(?:warning|error) *\\]\\[(?:cds|aot)[a-z,]* *\\] |"
                 "(?:^|[\\]Z] )(?:Using (?:G1|Serial|Parallel|Concurrent Mark Sweep|Shenandoah|The Z Garbage "
                 "Collector) *$|GC\\(\\d+\\) Pause |"
                 "java\\.lang\\.Object source: )|"
                 "Started \\S+ in [\\d.,]+ seconds \\((?:process|JVM) running|:: Spring Boot ::|"
                 "Starting \\S+ (?:v\\S+ )?using Java \\d|Quarkus \\S+ started in |\\[io\\.quarkus[\\].]|"
                 "Startup completed in \\d+ms|Server startup in \\[?\\d|Server version name: +Apache Tomcat|"
                 "Started (?:\\S*Server@\\S+ )?@\\d+ms|jetty-\\d\\S+; built: ",
    .read = read_jvm_log,
};
