/* Flight recordings, from the JDK and from async-profiler. One chunk is in memory at a time. */
#include <math.h>

#include "parse/formats.h"
#include "parse/jfr/facts.h"
#include "parse/jfr/samples.h"
#include "tree/limits.h"

struct jfr_file {
    struct source *source;
    struct recording *recording;
    struct jfr_chunk chunk;
    struct jfr_clock clock;
    struct jfr_settings settings;
    struct jfr_samples samples;
    struct jfr_facts facts;
    size_t chunks, bytes; /* that were read whole */
    double end_ms;
    bool cut_short;
};

static double place_in_recording(struct instant instant, double origin_ms, double otherwise)
{
    return !instant.given ? otherwise : instant.ms - (instant.since_1970 ? origin_ms : 0);
}

static int add_chunk(struct jfr_file *file, const struct read_options *options, struct error *err)
{
    struct jfr_chunk *chunk = &file->chunk;
    if (!file->chunks++)
        file->clock =
            (struct jfr_clock){chunk->start_ms, place_in_recording(options->from, chunk->start_ms, -INFINITY),
                               place_in_recording(options->to, chunk->start_ms, INFINITY)};
    if (!chunk->damaged) {
        jfr_settings_update(&file->settings, chunk);
        jfr_facts_add(&file->facts, chunk, &file->clock);
        if (jfr_samples_add(&file->samples, chunk, &file->settings, &file->clock, file->recording, err) < 0)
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

static int read_chunks(struct jfr_file *file, const struct read_options *options, struct error *err)
{
    for (;;) {
        enum chunk_status status = jfr_chunk_read(&file->chunk, file->source, file->recording->path, err);
        if (status == CHUNK_UNFINISHED)
            return report_cut(file, file->chunk.bytes.count, err);
        if (status != CHUNK_READ)
            return status;
        if (add_chunk(file, options, err) < 0)
            return -1;
        if (file->chunk.still_open)
            return report_cut(file, 0, err);
    }
}

static int read_jfr(struct source *source, const struct read_options *options, struct recording *recording,
                    struct error *err)
{
    struct jfr_file file = {source, recording};
    jfr_samples_init(&file.samples, options);
    int status = read_chunks(&file, options, err);
    jfr_chunk_free(&file.chunk);
    jfr_facts_finish(&file.facts, &file.settings, recording);
    recording->start_ms = fmax(file.clock.from_ms, 0);
    recording->end_ms = fmin(file.clock.to_ms, file.end_ms);
    if (status == 0)
        status = jfr_samples_finish(&file.samples, file.cut_short, recording, err);
    jfr_samples_free(&file.samples);
    return status;
}

static bool recognise_jfr(const char *head, size_t length)
{
    return length >= 4 && memcmp(head, "FLR", 4) == 0;
}

const struct reader jfr_reader = {recognise_jfr, read_jfr, .has_events = true};
