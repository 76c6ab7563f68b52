#include "record/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "record/remedies.h"

static int run_step(const struct variant *variant, const struct contender *as_is, struct rig *rig,
                    struct error *err)
{
    struct start start;
    struct start_request request = {variant, free_port(), contender_variable(as_is), .ends_slowly = true};
    int status = start_prepare(&start, rig, request, err) < 0 ? -1 : start_take_turn(&start, INFINITY, err);
    if (status == 0) {
        start_dismiss(&start);
        status = start_await_end(&start, err);
    }
    if (status == 0)
        job_last_lines(start.job, &rig->last_lines);
    start_free(&start);
    return status;
}

/* The JVM's own words may hold secrets, and so are not passed on. */
static const char *explain(const string_list *last_lines)
{
    ARRAY_EACH (line, *last_lines)
        if (strstr(*line, "non-empty directory"))
            return "the JVM archives only jars, and the class path has a folder";
    return "the JVM wrote no archive; it must exit on SIGTERM, and not halt";
}

int archive_train(struct remedy *remedy, const string_list *training, const struct contender *as_is,
                  const char *path, struct rig *rig, struct error *err)
{
    int status = 0;
    for (size_t step = 0; step < training->count && status == 0; step++) {
        struct variant variant = variant_copy(as_is->variant);
        variant.flags = placeholder_fill(training->items[step], ARCHIVE_PLACEHOLDER, path);
        if (step) {
            free(variant.ready);
            variant.ready = memory_copy_string("exit");
        }
        status = run_step(&variant, as_is, rig, err);
        variant_free(&variant);
    }
    if ((status < 0 || access(path, R_OK) < 0) && !rig->site.interruption)
        remedy->failure = memory_copy_string(explain(&rig->last_lines));
    rig_forget_failure(rig);
    return site_check(&rig->site, err);
}

char *archive_keep(const char *path, const char *folder, const char *stem, struct error *err)
{
    const char *extension = strrchr(path, '.');
    char *copy = text_format("%s/%s.tune%s", folder, stem, extension), *kept = NULL;
    int out;
    for (unsigned number = 2;
         (out = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0 && errno == EEXIST; number++) {
        free(copy);
        copy = text_format("%s/%s.tune-%u%s", folder, stem, number, extension);
    }
    bool is_copied = out >= 0 && copy_into(out, path);
    if (out < 0 || close(out) < 0 || !is_copied || !(kept = realpath(copy, NULL)))
        error_set(err, "%s: cannot write it: %s; give --into a folder with room", copy, strerror(errno));
    if (out >= 0 && !kept)
        unlink(copy);
    free(copy);
    return kept;
}
