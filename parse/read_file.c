#include "parse/read_file.h"

#include <string.h>

#include "base/text.h"
#include "parse/formats.h"
#include "parse/stacks/table.h"
#include "parse/unread_kinds.h"
#include "parse/wrapping/archive.h"
#include "parse/wrapping/container_log.h"
#include "parse/wrapping/preamble.h"

const char *const event_choice_keys[EVENT_COUNT] = {"cpu or wall", "cpu",       "wall",  "alloc",
                                                    "lock",        "execution", "native"};

/*
 * The first that recognises a file reads it. Logs come after stacks, since stacks that went to a console have
 * log lines among them; but a log that has a thread dump in it is there for its facts.
 */
static const struct reader *const readers[] = {
    &jfr_reader,
    &pprof_reader,
    &otlp_reader,
    &record_file_reader,
    &flame_page_reader,
    &flame_svg_reader,
    &steps_reader,
    &pod_reader,
    &speedscope_reader,
    &yaml_pod_reader,
    &compilation_log_reader,
    &cgroup_reader,
    &ready_times_reader,
    &fact_file_reader,
    &collapsed_reader,
    &perf_script_reader,
    &jvm_log_reader,
    &thread_dumps_reader,
};

pattern_list read_signatures(void)
{
    pattern_list signatures = {0};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        ARRAY_PUSH(signatures,
                   readers[i]->signature ? pattern_compile_for_bytes(readers[i]->signature) : NULL);
    return signatures;
}

static const struct reader *find_reader(const pattern_list *signatures, const char *head, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i]->signature ? pattern_finds_in_bytes(signatures->items[i], head, length)
                                  : readers[i]->recognise(head, length))
            return readers[i];
    return NULL;
}

static int refuse_selection(const struct read_options *options, struct recording *recording,
                            struct error *err)
{
    bool has_window = options->from.given || options->to.given;
    bool has_times = recording->runs.count && recording->runs.items->trace.lanes.count;
    if (recording->runs.count && has_window && !has_times)
        return error_set(err,
                         "%s: --from and --to need samples with times, and it has none; leave them out, or "
                         "record to JFR with file=run.jfr",
                         recording->path);
    if (recording->runs.count && options->event != EVENT_DEFAULT)
        return error_set(err,
                         "%s: --event chooses among the events of a JFR file, and this is not one; leave it "
                         "out, or use --measure",
                         recording->path);
    if (has_window && !has_times)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s: --from and --to do not apply to it, so its facts are of the whole run",
                               recording->path));
    return 0;
}

/* Its name vouches for stacks of one frame, and gets a damaged or empty file the error that suits it. */
static const struct reader *reader_by_name(const char *path, const char *head, size_t length,
                                           struct error *err)
{
    const char *advice = advice_on_unread_kind(head, length);
    if (!advice && paths_named_like_profile(path))
        return &collapsed_reader;
    if (!length)
        advice = "it is empty, so there are no samples in it and no facts; check the command that wrote it, "
                 "and let a profiled JVM exit by itself or by SIGTERM";
    error_set(err, "%s: %s", path,
              advice ? advice
                     : "this is not a profile, nor facts that jflame reads; collapsed stacks look like "
                       "`main;run;work 42`, and docs/inputs.md lists the other formats");
    return NULL;
}

static enum read_status read_source(struct source *source, bool named, const struct read_options *options,
                                    const pattern_list *signatures, struct recording *recording,
                                    struct error *err)
{
    const char *head;
    ssize_t length = source_peek(source, READER_HEAD_SIZE, &head, err);
    if (length < 0)
        return READ_FAILED;
    /* A tar shows its first files as they are, and would pass for one of them. Text can hold its mark by
     * chance. */
    bool is_packed = memchr(head, '\0', (size_t)length) && starts_like_archive(source);
    const struct reader *reader = is_packed ? NULL : find_reader(signatures, head, (size_t)length);
    if (reader == &collapsed_reader && is_table(recording->path, head, (size_t)length))
        return !named ? READ_UNKNOWN_KIND
                      : error_set(err,
                                  "%s: this looks like a table with semicolons between its fields, not like "
                                  "a profile; if it holds stacks, name it *.collapsed",
                                  recording->path);
    if (!reader && !named)
        return READ_UNKNOWN_KIND;
    if (!reader && !(reader = reader_by_name(recording->path, head, (size_t)length, err)))
        return READ_FAILED;
    if (options->two_counts && reader != &collapsed_reader)
        return error_set(
            err, "%s: diff needs two sides, or one file from difffolded.pl; `jflame render` draws one side",
            recording->path);
    if (reader->read(source, options, recording, err) < 0)
        return READ_FAILED;
    return reader->has_events ? READ_DONE : refuse_selection(options, recording, err);
}

static enum read_status read_unwrapped(struct source *source, bool named, const struct read_options *options,
                                       const pattern_list *signatures, struct recording *recording,
                                       struct error *err)
{
    const char *head;
    ssize_t length = source_peek(source, READER_HEAD_SIZE, &head, err);
    if (length < 0)
        return READ_FAILED;
    source_blank(source, preamble_length(head, (size_t)length));
    if (!is_container_log(head, (size_t)length))
        return read_source(source, named, options, signatures, recording, err);
    struct container_log log = {source, recording->path};
    struct source *output =
        source_open_feed(container_log_feed, &log, recording->path, source_cores(source), err);
    enum read_status status =
        output ? read_source(output, named, options, signatures, recording, err) : READ_FAILED;
    source_close(output);
    container_log_free(&log);
    return status;
}

enum read_status read_file(const struct input_file *file, const struct read_options *options,
                           const pattern_list *signatures, struct cores *cores, struct recording *recording,
                           struct error *err)
{
    recording_init(recording, strcmp(file->path, "-") == 0 ? "stdin" : file->path);
    struct source *source = input_file_open(file, recording->path, options->progress, cores, err);
    if (!source)
        return READ_FAILED;
    enum read_status status = read_unwrapped(source, file->named, options, signatures, recording, err);
    source_close(source);
    return status;
}
