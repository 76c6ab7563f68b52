#include "parse/reader.h"

#include <string.h>

#include "parse/collapsed.h"

enum { HEAD_SIZE = 64 * 1024 };

static const struct reader *const readers[] = {&collapsed_reader};

/* Files that people bring by mistake, and how to get what jflame reads. */
static const struct {
    const char *marker, *advice;
} mistakes[] = {
    {"--- Execution profile ---", "this is async-profiler's text summary, not collapsed stacks; record with "
                                  "`collapsed`, or to a file named *.collapsed"},
    {"Full thread dump ",
     "this is a thread dump, not collapsed stacks; fold it with stackcollapse-jstack.pl"},
};

static const struct reader *find_reader(const char *head, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i]->recognise(head, length))
            return readers[i];
    return NULL;
}

static enum read_status read_source(struct source *source, bool named, const struct read_options *options,
                                    struct recording *recording, struct error *err)
{
    const char *head;
    ssize_t length = source_peek(source, HEAD_SIZE, &head, err);
    if (length < 0)
        return READ_FAILED;
    const struct reader *reader = find_reader(head, (size_t)length);
    if (!reader && !named)
        return READ_UNKNOWN_KIND;
    for (size_t i = 0; !reader && i < COUNT_OF(mistakes); i++)
        if (memmem(head, (size_t)length, mistakes[i].marker, strlen(mistakes[i].marker)))
            return error_set(err, "%s: %s", recording->path, mistakes[i].advice);
    if (!reader && memchr(head, '\0', (size_t)length))
        return error_set(
            err,
            "%s: this is binary data of no kind that jflame reads; give it collapsed stacks, saved as UTF-8",
            recording->path);
    return (reader ? reader : &collapsed_reader)->read(source, options, recording, err);
}

enum read_status read_file(const char *path, bool named, const struct read_options *options,
                           struct recording *recording, struct error *err)
{
    recording_init(recording, strcmp(path, "-") == 0 ? "stdin" : path);
    struct source *source = source_open(path, recording->path, err);
    if (!source)
        return READ_FAILED;
    enum read_status status = read_source(source, named, options, recording, err);
    source_close(source);
    return status;
}
