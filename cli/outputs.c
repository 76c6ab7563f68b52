#include "cli/outputs.h"

#include <errno.h>
#include <unistd.h>

#include "cli/places.h"
#include "cli/staging.h"
char *outputs_find_image(const output_list *outputs, const struct output *from,
                         const struct settings *settings)
{
    const char *given = settings->image_url;
    if (given)
        return *given ? memory_copy_string(given) : NULL;
    ARRAY_EACH (output, *outputs)
        if (output_is(output, "png") && !is_stream(output->path))
            return link_between(from->path, output->path);
    return NULL;
}

static int add_named_output(output_list *outputs, const struct settings *settings, int side_count,
                            const char *path, struct error *err)
{
    const struct format *format = strchr(path, '.') ? format_find(path) : NULL;
    if (!format && settings->format)
        format = format_find(settings->format);
    if (!format)
        return error_set(
            err,
            "-o %s: cannot tell the format; end the name in .png, .svg, .json or another format from --help, "
            "or pass --format",
            path);
    if (format->holds_one_side && side_count > 1)
        return error_set(err, "-o %s: %s output holds one side, so write it with `jflame render`", path,
                         format->name);
    if (is_stdout(path) && outputs_use_stdout(outputs))
        return error_set(err, "-o %s: only one output can go to standard output", path);
    ARRAY_PUSH(*outputs, (struct output){memory_copy_string(path), format});
    return 0;
}

int outputs_choose(output_list *outputs, const struct settings *settings, int side_count, const char *stem,
                   struct error *err)
{
    const struct format *chosen = settings->format ? format_find(settings->format) : NULL;
    if (settings->format && !chosen)
        return error_set(err, "--format %s: no such format; `jflame --help` lists them", settings->format);
    ARRAY_EACH (path, settings->outputs)
        if (add_named_output(outputs, settings, side_count, *path, err) < 0)
            return -1;
    for (const struct format *format = formats; !settings->outputs.count && format < formats + format_count;
         format++) {
        if (chosen ? format != chosen : !format->is_default)
            continue;
        char *path = text_format("%s.flame.%s", stem, format->name);
        int status = add_named_output(outputs, settings, side_count, path, err);
        free(path);
        if (status < 0)
            return -1;
    }
    return 0;
}

void outputs_free(output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        free(output->path);
    free(outputs->items);
}

bool outputs_need_fonts(const output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        if (output->format->needs_fonts)
            return true;
    return false;
}

bool outputs_use_stdout(const output_list *outputs)
{
    ARRAY_EACH (output, *outputs)
        if (is_stdout(output->path))
            return true;
    return false;
}

bool output_is(const struct output *output, const char *format)
{
    return strcmp(output->format->name, format) == 0;
}

static int write_stream(const struct output *output, output_writer *write, void *context, struct error *err)
{
    FILE *out = is_stdout(output->path) ? fdopen(dup(STDOUT_FILENO), "w") : fopen(output->path, "w");
    if (!out)
        return error_set(err, "%s: cannot write it: %s; name a file with -o", output->path, strerror(errno));
    return finish_output(out, strcmp(output->path, "-") == 0 ? "standard output" : output->path,
                         write(out, output, context, err), err);
}

int outputs_deliver(const output_list *outputs, output_writer *write, void *context, struct error *err)
{
    /* Streams go first: they may block, and Ctrl-C must work then. */
    ARRAY_EACH (output, *outputs)
        if (is_stream(output->path) && write_stream(output, write, context, err) < 0)
            return -1;
    struct staging staging;
    staging_begin(&staging);
    int status = 0;
    for (size_t i = 0; i < outputs->count && status == 0; i++) {
        const struct output *output = &outputs->items[i];
        if (is_stream(output->path))
            continue;
        FILE *out = staging_open(&staging, output->path, err);
        status = out ? finish_output(out, output->path, write(out, output, context, err), err) : -1;
    }
    return staging_finish(&staging, status, err);
}

struct delivery {
    const output_list *outputs;
    struct writing writing;
};

static int write_analysis(FILE *out, const struct output *output, void *context, struct error *err)
{
    const struct delivery *delivery = context;
    struct writing writing = delivery->writing;
    char *image = output_is(output, "md")
                      ? outputs_find_image(delivery->outputs, output, writing.analysis->settings)
                      : NULL;
    writing.image = image;
    int status = format_write(out, output->format, &writing);
    free(image);
    return status;
}

int outputs_write(const output_list *outputs, struct analysis *analysis, struct fonts *fonts, bool merge,
                  struct error *err)
{
    struct writing writing = {analysis, fonts, err, merge};
    ARRAY_EACH (output, *outputs)
        writing.with_tooltips |= output->format->needs_tooltips;
    ARRAY_EACH (output, *outputs)
        if (format_prepare(output->format, &writing) < 0)
            return -1;
    return outputs_deliver(outputs, write_analysis, &(struct delivery){outputs, writing}, err);
}

void outputs_print_names(const output_list *outputs)
{
    struct text line = {0};
    ARRAY_EACH (output, *outputs) {
        text_put(&line, line.length ? ", " : "\nWrote ");
        text_add_printable(&line, output->path, strlen(output->path));
    }
    puts(line.data);
    free(line.data);
}
