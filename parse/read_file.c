#include "parse/read_file.h"

#include <string.h>

#include "base/text.h"
#include "parse/formats.h"

enum { HEAD_SIZE = 64 * 1024 };

const char *const event_choice_keys[EVENT_COUNT] = {"cpu or wall", "cpu",       "wall",  "alloc",
                                                    "lock",        "execution", "native"};

/*
 * The first that recognises a file reads it. Many small files are valid collapsed stacks by chance, so those
 * come late; logs come later still, since stacks that went to a console have log lines among them.
 */
static const struct reader *const readers[] = {
    &jfr_reader,    &flame_page_reader,  &steps_reader,     &pod_reader,       &compilation_log_reader,
    &cgroup_reader, &ready_times_reader, &fact_file_reader, &collapsed_reader, &jvm_log_reader,
};

/* Files that people bring by mistake, and how to get what jflame reads. */
static const struct {
    const char *marker, *advice;
} mistakes[] = {
    {"--- Execution profile ---", "this is async-profiler's text summary, not collapsed stacks; record with "
                                  "`collapsed`, or to a file named *.collapsed"},
    {"Full thread dump ",
     "this is a thread dump, not collapsed stacks; fold it with stackcollapse-jstack.pl"},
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
    if (recording->runs.count && has_window)
        return error_set(
            err,
            "%s: --from and --to need the timestamps of a JFR file, and this is not one; leave it "
            "out, or record to file=run.jfr",
            recording->path);
    if (recording->runs.count && options->event != EVENT_DEFAULT)
        return error_set(err,
                         "%s: --event chooses among the events of a JFR file, and this is not one; leave it "
                         "out, or use --measure",
                         recording->path);
    if (has_window)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s: --from and --to do not apply to it, so its facts are of the whole run",
                               recording->path));
    return 0;
}

static enum read_status read_source(struct source *source, bool named, const struct read_options *options,
                                    const pattern_list *signatures, struct recording *recording,
                                    struct error *err)
{
    const char *head;
    ssize_t length = source_peek(source, HEAD_SIZE, &head, err);
    if (length < 0)
        return READ_FAILED;
    const struct reader *reader = find_reader(signatures, head, (size_t)length);
    if (!reader && !named)
        return READ_UNKNOWN_KIND;
    for (size_t i = 0; !reader && i < COUNT_OF(mistakes); i++)
        if (memmem(head, (size_t)length, mistakes[i].marker, strlen(mistakes[i].marker)))
            return error_set(err, "%s: %s", recording->path, mistakes[i].advice);
    if (!reader && memchr(head, '\0', (size_t)length))
        return error_set(err,
                         "%s: this is binary data of no kind that jflame reads; give it JFR, or collapsed "
                         "stacks saved as UTF-8",
                         recording->path);
    reader = reader ? reader : &collapsed_reader;
    if (options->two_counts && reader != &collapsed_reader)
        return error_set(
            err, "%s: diff needs two sides, or one file from difffolded.pl; `jflame render` draws one side",
            recording->path);
    if (reader->read(source, options, recording, err) < 0)
        return READ_FAILED;
    return reader->has_events ? READ_DONE : refuse_selection(options, recording, err);
}

enum read_status read_file(const char *path, bool named, const struct read_options *options,
                           const pattern_list *signatures, struct cores *cores, struct recording *recording,
                           struct error *err)
{
    recording_init(recording, strcmp(path, "-") == 0 ? "stdin" : path);
    struct source *source = source_open(path, recording->path, options->progress, cores, err);
    if (!source)
        return READ_FAILED;
    enum read_status status = read_source(source, named, options, signatures, recording, err);
    source_close(source);
    return status;
}
