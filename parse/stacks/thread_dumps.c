/*
 * A series of HotSpot's thread dumps, as from jstack or `jcmd PID Thread.print`. Each is one wall sample of
 * every thread, and stands for the time until the next.
 */
#include <ctype.h>
#include <math.h>
#include <time.h>

#include "parse/formats.h"
#include "parse/lines.h"
#include "parse/run_set.h"
#include "tree/limits.h"

struct dump {
    double clock_ms, uptime_ms; /* NAN if it lacks one; the clock has whole seconds */
    size_t first_sighting;
};

/* A thread that used less of a CPU between two dumps is almost surely asleep in both. */
static const double most_cpu_of_a_sleeper = 0.02;

struct sighting {
    uint32_t thread, stack;
    enum sample_state state;
};

/* As of a thread's latest sighting; NAN before JDK 11. */
struct usage {
    double cpu_ms, age_ms;
    size_t sighting;
};

struct series {
    struct run_set set;
    struct measured_run *run;
    ARRAY(struct dump) dumps;
    ARRAY(struct sighting) sightings;
    struct intern threads;      /* their numbers as bytes */
    ARRAY(struct usage) usages; /* by their places in `threads` */
    ARRAY(uint32_t) frames;     /* of the open thread and not yet in its stack, leaf first */
    struct sighting open;       /* its thread is 0 between threads */
    struct usage open_usage;
    struct text first_dump, jvm; /* kept in case the file is one of a series */
    double clock_ms;
    bool in_dump, has_ids;
};

static void stack_frames(struct series *series)
{
    while (series->frames.count)
        series->open.stack = run_builder_call(&series->run->builder, series->open.stack,
                                              series->frames.items[--series->frames.count]);
}

/* Where the dump does not say whether the thread sleeps, its CPU time can. */
static void note_usage(struct series *series, struct usage usage)
{
    struct sighting *sightings = series->sightings.items;
    uint32_t place =
        intern_add(&series->threads, (const char *)&sightings[usage.sighting].thread, sizeof(uint32_t));
    if (place == series->usages.count)
        ARRAY_PUSH(series->usages, usage);
    struct usage *last = &series->usages.items[place];
    if (usage.cpu_ms - last->cpu_ms < most_cpu_of_a_sleeper * (usage.age_ms - last->age_ms)) {
        if (sightings[last->sighting].state == SAMPLE_UNSTATED)
            sightings[last->sighting].state = SAMPLE_ASLEEP;
        if (sightings[usage.sighting].state == SAMPLE_UNSTATED)
            sightings[usage.sighting].state = SAMPLE_ASLEEP;
    }
    *last = usage;
}

static void close_thread(struct series *series)
{
    if (series->open.thread) {
        /* The JVM's own threads say "runnable" even while they are parked. */
        if (!series->frames.count)
            series->open.state = SAMPLE_ASLEEP;
        stack_frames(series);
        ARRAY_PUSH(series->sightings, series->open);
        note_usage(series, series->open_usage);
    }
    series->open = (struct sighting){0};
}

/* NAN if the key is missing. The JVM writes its locale's decimal mark. */
static double number_after(char *line, const char *key)
{
    char *digits = strstr(line, key);
    if (!digits)
        return NAN;
    digits += strlen(key);
    char *point = digits + strspn(digits, "0123456789");
    if (*point == ',')
        *point = '.';
    return strtod(digits, NULL);
}

/*
 * "main" #1 [6699] prio=5 os_prio=0 cpu=80.52ms elapsed=1.25s tid=0x00007f nid=6699 waiting on condition
 * The id in brackets came with virtual threads, and a thread that carries one has no nid.
 */
static void open_thread(struct series *series, char *line, char *quote)
{
    close_thread(series);
    const char *nid = strstr(quote, " nid="), *bracket = strstr(quote, " [");
    long id = nid       ? strtol(nid + strlen(" nid="), NULL, 0)
              : bracket ? strtol(bracket + strlen(" ["), NULL, 10)
                        : 0;
    series->has_ids |= nid != NULL;
    /* Every JVM has this thread for life, at an address of its own. */
    const char *address = text_starts_with(line, "\"VM Thread\"") ? strstr(quote, " tid=") : NULL;
    if (address && !series->jvm.length)
        text_printf(&series->jvm, "%llx %ld", strtoull(address + strlen(" tid="), NULL, 16), id);
    uint32_t thread = run_set_thread(&series->set, line + 1, (size_t)(quote - line - 1), id ? id : -1);
    series->open = (struct sighting){thread, run_builder_call(&series->run->builder, EMPTY_STACK, thread),
                                     SAMPLE_ASLEEP};
    series->open_usage = (struct usage){number_after(quote, " cpu="), 1000 * number_after(quote, " elapsed="),
                                        series->sightings.count};
    ARRAY_LAST(series->dumps).uptime_ms =
        fmax(ARRAY_LAST(series->dumps).uptime_ms, series->open_usage.age_ms);
}

static void add_frame(struct series *series, const char *name, size_t length, enum frame_type type)
{
    ARRAY_PUSH(series->frames,
               frame_table_add(&series->set.recording->frames, code_frame(name, length, type)));
}

/* java.lang.Thread.sleep(Native Method), maybe after a loader and a module: app//A.run, java.base@17/A.run.
 */
static void add_method(struct series *series, const char *name)
{
    const char *end = name + strcspn(name, "(");
    for (const char *at = name; at < end; at++)
        if (*at == '/' && !isdigit((unsigned char)at[1]))
            name = at + 1;
    /* A thread in a native method is RUNNABLE whether it computes or waits, so the frames must tell. */
    if (!series->frames.count && series->open.state == SAMPLE_AWAKE && text_ends_with(end, "Native Method)"))
        series->open.state = SAMPLE_UNSTATED;
    add_frame(series, name, (size_t)(end - name), FRAME_JAVA);
}

static void read_thread_line(struct series *series, const char *line)
{
    if (text_starts_with(line, "at "))
        add_method(series, line + strlen("at "));
    else if (text_starts_with(line, "java.lang.Thread.State: RUNNABLE"))
        series->open.state = SAMPLE_AWAKE;
    else if (text_starts_with(line, "Carrying virtual thread "))
        series->open.state = SAMPLE_UNSTATED;
    else if (text_starts_with(line, "Mounted virtual thread ")) /* its frames stand on the carrier's */
        stack_frames(series);
    else if (text_starts_with(line, "Compiling: "))
        add_frame(series, "compiling", strlen("compiling"), FRAME_JVM);
    else if (text_starts_with(line, "- waiting to lock ") && series->frames.count == 1) {
        /* What a profiler would show on top of a blocked thread. */
        uint32_t method = series->frames.items[--series->frames.count];
        add_frame(series, "PlatformEvent::park", strlen("PlatformEvent::park"), FRAME_JVM);
        add_frame(series, "ObjectMonitor::enter", strlen("ObjectMonitor::enter"), FRAME_JVM);
        ARRAY_PUSH(series->frames, method);
    }
}

static const char *read_line(void *context, char *line)
{
    struct series *series = context;
    struct tm time = {0};
    const char *rest = isdigit((unsigned char)*line) ? strptime(line, "%Y-%m-%d %H:%M:%S", &time) : NULL;
    char *quote = *line == '"' ? strrchr(line + 1, '"') : NULL;
    bool is_date = rest && !*rest, opens_dump = text_starts_with(line, "Full thread dump ");
    if (series->in_dump ? series->dumps.count == 1 : !series->dumps.count && (is_date || opens_dump))
        TEXT_PUT_ALL(&series->first_dump, line, "\n");
    if (is_date) {
        series->clock_ms = 1000 * (double)timegm(&time);
    } else if (opens_dump) {
        close_thread(series);
        if (series->in_dump && series->has_ids)
            return "a dump starts here before the last one ended; remove the one that was cut short";
        ARRAY_PUSH(series->dumps, (struct dump){series->clock_ms, NAN, series->sightings.count});
        series->clock_ms = NAN;
        series->in_dump = true;
    } else if (text_starts_with(line, "JNI global ref")) {
        /* A report of deadlocks may follow, with the same stacks again. */
        close_thread(series);
        series->in_dump = false;
    } else if (series->in_dump && quote && quote[1] == ' ') {
        open_thread(series, line, quote);
    } else if (quote && strstr(quote, " nid=")) {
        return "this thread follows no `Full thread dump` line; copy the file again, unedited";
    } else if (series->open.thread) {
        read_thread_line(series, line);
    }
    bool fits = series->sightings.count <= LIMIT_TIMED_SAMPLES && series->frames.count <= LIMIT_DEPTH &&
                series->first_dump.length <= LIMIT_NAME_BYTES &&
                run_builder_check(&series->run->builder, &(struct error){0}) == 0;
    return fits ? NULL
                : "there are more samples, frames or names than jflame reads; keep fewer dumps in a file";
}

/* The oldest thread's age is finer than the clock, but only JDK 11 and later print it. */
static double time_between(const struct dump *first, const struct dump *later)
{
    double by_uptime = later->uptime_ms - first->uptime_ms;
    return isnan(by_uptime) ? later->clock_ms - first->clock_ms : by_uptime;
}

static int add_dumps(struct series *series, struct error *err)
{
    struct recording *recording = series->set.recording;
    const struct dump *dumps = series->dumps.items;
    size_t count = series->dumps.count;
    double interval_ms = time_between(dumps, dumps + count - 1) / (double)(count - 1);
    bool evenly = false;
    for (size_t i = 1; i < count; i++) {
        double gap_ms = time_between(dumps + i - 1, dumps + i);
        if (gap_ms < 0)
            return error_set(err,
                             "%s: dump %zu is older than the one before it, or of another JVM; keep each "
                             "JVM's dumps in one file, in order",
                             recording->path, i + 1);
        /* Whole seconds cannot tell apart dumps that are less than one apart. */
        evenly |= !(gap_ms > 0);
    }
    bool timed = interval_ms > 0 && isfinite(interval_ms);
    series->run->header.interval_ms = timed ? interval_ms : 0;
    series->run->header.jit = JIT_ANY;
    for (size_t i = 0; i < count; i++) {
        double start_ms = evenly ? (double)i * interval_ms : time_between(dumps, dumps + i);
        double length_ms = evenly || i + 1 == count ? interval_ms : time_between(dumps + i, dumps + i + 1);
        recording->end_ms = timed ? start_ms + length_ms : 0;
        for (size_t at = dumps[i].first_sighting;
             at < (i + 1 < count ? dumps[i + 1].first_sighting : series->sightings.count); at++) {
            struct sighting seen = series->sightings.items[at];
            if (timed)
                run_set_add_timed(
                    &series->set, series->run, seen.thread,
                    (struct sample){0, seen.stack, length_ms / interval_ms, start_ms, 0, seen.state});
            else
                run_set_add(series->run, seen.stack, 1);
        }
    }
    recording->thread_dumps = count;
    if (count == 1)
        ARRAY_PUSH(recording->warnings, text_format("%s: one dump is one sample of each thread; take a "
                                                    "series, and keep it in one file or one folder",
                                                    recording->path));
    return 0;
}

/* The dumps of one JVM in one folder are a series. */
static void keep_as_part(struct series *series)
{
    struct recording *recording = series->set.recording;
    const char *slash = strrchr(recording->path, '/');
    struct dump dump = series->dumps.items[0];
    text_printf(&series->jvm, " in %.*s", slash ? (int)(slash - recording->path) : 0, recording->path);
    recording->part =
        (struct recording_part){series->first_dump.data, series->jvm.data,
                                isnan(dump.uptime_ms) ? fmax(dump.clock_ms, 0) : dump.uptime_ms};
    series->first_dump = series->jvm = (struct text){0};
}

static int read_dumps(struct source *source, const struct read_options *options, struct recording *recording,
                      struct error *err)
{
    struct series series = {.clock_ms = NAN};
    run_set_init(&series.set, options, recording);
    intern_init(&series.threads);
    series.run = run_set_choose(&series.set, "wall", "samples");
    int status = lines_read(source, recording->path, read_line, &series, err);
    close_thread(&series);
    if (status == 0 && (!series.dumps.count || (series.in_dump && series.has_ids)))
        status =
            error_set(err,
                      "%s: the last dump has no end; the copy was probably cut short, so copy it again or "
                      "remove that dump",
                      recording->path);
    bool is_part = status == 0 && series.dumps.count == 1 && !options->is_joined;
    if (is_part)
        keep_as_part(&series);
    else if (status == 0)
        status = add_dumps(&series, err);
    free(series.first_dump.data);
    free(series.jvm.data);
    free(series.dumps.items);
    free(series.sightings.items);
    intern_free(&series.threads);
    free(series.usages.items);
    free(series.frames.items);
    if (!is_part)
        return run_set_finish(&series.set, status, err);
    run_set_free(&series.set);
    return 0;
}

const struct reader thread_dumps_reader = {.signature = "^Full thread dump ", .read = read_dumps};
