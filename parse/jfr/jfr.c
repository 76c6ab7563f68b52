/* Flight recordings, from the JDK and from async-profiler. One chunk is added while the next is read. */
#include <math.h>

#include "parse/formats.h"
#include "parse/jfr/chunk_read.h"
#include "parse/jfr/course.h"
#include "parse/jfr/facts.h"
#include "parse/jfr/identity.h"
#include "parse/jfr/samples.h"
#include "tree/limits.h"

struct incoming {
    struct jfr_chunk chunk;
    enum chunk_status status;
    struct error err;
};

struct jfr_file {
    struct source *source;
    const struct read_options *options;
    struct recording *recording;
    struct error *err;
    struct incoming *current, *next;
    atomic_int status; /* of adding */
    struct jfr_clock clock;
    struct jfr_identity identity;
    struct jfr_settings settings;
    struct jfr_streams streams;
    struct jfr_facts facts;
    struct intern headers; /* of the chunks, each of which states its nanosecond and its size */
    size_t chunks, bytes;  /* that were read whole */
    double end_ms;
    bool cut_short;
};

static double place_in_recording(struct instant instant, double origin_ms, double otherwise)
{
    return !instant.given ? otherwise : instant.ms - (instant.since_1970 ? origin_ms : 0);
}

/* A later dump of a recording holds the earlier one's chunks again. */
static bool is_new(struct jfr_file *file, const struct jfr_chunk *chunk)
{
    size_t known = file->headers.strings.count;
    return intern_add(&file->headers, (const char *)chunk->bytes.items, JFR_PLACING_BYTES) == known;
}

static int add_chunk(struct jfr_file *file, struct jfr_chunk *chunk, struct error *err)
{
    const struct read_options *options = file->options;
    if (!file->chunks++)
        file->clock =
            (struct jfr_clock){chunk->start_ms, place_in_recording(options->from, chunk->start_ms, -INFINITY),
                               place_in_recording(options->to, chunk->start_ms, INFINITY)};
    if (!chunk->damaged && is_new(file, chunk)) {
        jfr_settings_update(&file->settings, chunk);
        if (!jfr_identity_agrees(&file->identity, chunk, file->settings.by_async_profiler))
            return error_set(err,
                             "%s: it holds more than one JVM, the second from chunk %zu at byte %zu; a file "
                             "is one run, so keep each JVM's recording in its own file and pass their folder",
                             file->recording->path, file->chunks, file->bytes);
        jfr_facts_add(&file->facts, chunk, &file->clock);
        jfr_add_course(file->recording, chunk, &file->clock);
        if (jfr_samples_add(&file->streams, chunk, &file->settings, &file->clock, err) < 0)
            return -1;
    }
    if (jfr_chunk_is_overworked(chunk))
        return error_set(
            err,
            "%s: chunk %zu has more than %u constants or expands to more than %u times its size; "
            "record with a smaller chunksize",
            file->recording->path, file->chunks, LIMIT_JFR_CONSTANTS, LIMIT_JFR_EXPANSION);
    if (chunk->damaged)
        return error_set(err, "%s: chunk %zu, from byte %zu, is damaged; copy the file again, as binary",
                         file->recording->path, file->chunks, file->bytes);
    file->bytes += chunk->bytes.count;
    file->recording->part = (struct recording_part){.time_ms = file->clock.origin_ms,
                                                    .end_ms = chunk->start_ms + chunk->duration_ms};
    file->end_ms = fmax(file->end_ms, chunk->start_ms - file->clock.origin_ms + chunk->duration_ms);
    return 0;
}

/* `unread` bytes of the unfinished chunk were taken from the source already. */
static int report_cut(struct jfr_file *file, size_t unread, struct error *err)
{
    const char *path = file->recording->path;
    if (!file->chunks)
        return error_set(
            err,
            "%s: the recording is unfinished, with no complete chunk, as the JVM was killed or "
            "the copy was cut short; stop the JVM with SIGTERM and let it finish, then copy it again",
            path);
    char rest[16384];
    for (ssize_t count; (count = source_read(file->source, rest, sizeof rest, err)); unread += (size_t)count)
        if (count < 0)
            return -1;
    /* A window that ends before the cut lacks nothing. */
    file->cut_short = file->clock.to_ms > file->end_ms;
    ARRAY_PUSH(file->recording->warnings,
               text_format(
                   "%s: the recording is unfinished; the first %.1f s were read, and what followed is "
                   "missing (%zu bytes, %.0f%% of the file, are unreadable)",
                   path, file->end_ms / 1000, unread, 100 * (double)unread / (double)(unread + file->bytes)));
    return 0;
}

static void read_next(void *context)
{
    struct jfr_file *file = context;
    struct incoming *next = file->next;
    if (file->status == 0)
        next->status = jfr_chunk_read(&next->chunk, file->source, file->recording->path, &next->err);
}

static void add_current(void *context)
{
    struct jfr_file *file = context;
    file->status = add_chunk(file, &file->current->chunk, file->err);
    jfr_chunk_free(&file->current->chunk);
}

static int read_chunks(struct jfr_file *file)
{
    for (read_next(file); file->status == 0 && file->next->status == CHUNK_READ;) {
        struct incoming *free_one = file->current;
        file->current = file->next;
        file->next = free_one;
        if (file->current->chunk.still_open || file->current->chunk.damaged) {
            add_current(file);
            return file->status < 0 ? -1 : report_cut(file, 0, file->err);
        }
        pipeline_both(add_current, read_next, file, source_cores(file->source));
    }
    if (file->status < 0 || file->next->status == CHUNK_END)
        return file->status;
    if (file->next->status == CHUNK_UNFINISHED)
        return report_cut(file, file->next->chunk.bytes.count, file->err);
    *file->err = file->next->err;
    return -1;
}

static int read_jfr(struct source *source, const struct read_options *options, struct recording *recording,
                    struct error *err)
{
    struct incoming chunks[2] = {0};
    struct jfr_file file = {source, options, recording, err, &chunks[0], &chunks[1]};
    jfr_streams_init(&file.streams, options, source_cores(source), recording);
    intern_init(&file.headers);
    int status = read_chunks(&file);
    if (status == 0 && file.headers.strings.count < file.chunks)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s: %zu of its %zu chunks are copies of others, and were skipped",
                               recording->path, file.chunks - file.headers.strings.count, file.chunks));
    intern_free(&file.headers);
    jfr_chunk_free(&file.next->chunk);
    jfr_facts_finish(&file.facts, &file.settings, recording);
    handovers_sort(&recording->handovers);
    ARRAY_SORT(recording->pauses, memory_compare_doubles);
    recording->is_window = options->from.given || options->to.given;
    recording->goes_on = !options->is_of_load && file.clock.to_ms < file.end_ms;
    recording->start_ms = fmax(file.clock.from_ms, 0);
    recording->end_ms = fmin(file.clock.to_ms, file.end_ms);
    if (status == 0)
        status = jfr_streams_finish(&file.streams, file.cut_short, recording, err);
    jfr_streams_free(&file.streams);
    return status;
}

static bool recognise_jfr(const char *head, size_t length)
{
    return length >= 4 && memcmp(head, "FLR", 4) == 0;
}

const struct reader jfr_reader = {recognise_jfr, read_jfr, .has_events = true};
