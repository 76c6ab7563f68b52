#include "parse/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/platform.h"
#include "parse/wrapping/decoder.h"
#include "tree/limits.h"

enum { CHUNK = 64 * 1024, MAX_LAYERS = 4 };

struct source {
    const char *name;
    struct cores *cores; /* of the top layer */
    struct window ahead; /* produced, not yet consumed */
    size_t ahead_capacity;
    bool ended;
    uint64_t produced;

    /* of the bottom layer */
    byte_feed *feed;
    void *context;
    int descriptor;
    const char *unread; /* of bytes in memory */
    size_t unread_size;
    byte_counter *progress;

    struct decoder *decoder;
    struct source *below;
    bool is_file; /* those below only hold its bytes */
};

static int produce(struct source *source, struct window *output, struct error *err);

/* Layers call down through at most MAX_LAYERS levels. */
// NOLINTBEGIN(misc-no-recursion)
static int fill_ahead(struct source *source, size_t wanted, struct error *err)
{
    struct window *ahead = &source->ahead;
    size_t held = ahead->size - ahead->used;
    if (held >= wanted || source->ended)
        return 0;
    if (held)
        memmove(ahead->bytes, ahead->bytes + ahead->used, held);
    if (source->ahead_capacity < wanted + CHUNK)
        ahead->bytes = memory_grow(ahead->bytes, &source->ahead_capacity, wanted + CHUNK, 1);
    struct window output = {ahead->bytes, wanted + CHUNK, held};
    int status = 0;
    while (status == 0 && output.used < wanted && !source->ended)
        status = produce(source, &output, err);
    *ahead = (struct window){output.bytes, output.used, 0};
    return status;
}

static int produce_from_feed(struct source *source, struct window *output, struct error *err)
{
    ssize_t count =
        source->feed(source->context, output->bytes + output->used, output->size - output->used, err);
    if (count < 0)
        return -1;
    output->used += (size_t)count;
    source->ended = count == 0;
    if (source->progress)
        *source->progress += (uint64_t)count;
    return 0;
}

/* The output needs room for one whole character. */
static int produce_from_below(struct source *source, struct window *output, struct error *err)
{
    struct source *below = source->below;
    if (fill_ahead(below, 8, err) < 0)
        return -1;
    size_t input_before = below->ahead.used, output_before = output->used;
    const char *fault = decoder_decode(source->decoder, &below->ahead, output);
    if (fault)
        return error_set(err, "%s: the %s data is damaged (%s); copy the file again, as binary", source->name,
                         decoder_name(source->decoder), fault);
    if (below->ahead.used > input_before || output->used > output_before)
        return 0;
    source->ended = true;
    if (!decoder_may_end(source->decoder))
        return error_set(err, "%s: the %s data ends early; the copy was probably cut short, so copy it again",
                         source->name, decoder_name(source->decoder));
    return 0;
}

static int produce(struct source *source, struct window *output, struct error *err)
{
    size_t before = output->used;
    int status =
        source->below ? produce_from_below(source, output, err) : produce_from_feed(source, output, err);
    source->produced += output->used - before;
    const struct source *file = source;
    while (file->below && !file->is_file)
        file = file->below;
    if (status == 0 && source->produced > LIMIT_EXPANSION_ALLOWANCE + LIMIT_EXPANSION * file->produced)
        return error_set(err,
                         "%s: it expands to more than %u times its size; if that is right, unpack it first",
                         source->name, LIMIT_EXPANSION);
    return status;
}
// NOLINTEND(misc-no-recursion)

ssize_t source_peek(struct source *source, size_t wanted, const char **bytes, struct error *err)
{
    if (fill_ahead(source, wanted, err) < 0)
        return -1;
    size_t held = source->ahead.size - source->ahead.used;
    *bytes = source->ahead.bytes + source->ahead.used;
    return (ssize_t)(held < wanted ? held : wanted);
}

void source_blank(struct source *source, size_t count)
{
    for (char *at = source->ahead.bytes + source->ahead.used; count--; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

ssize_t source_read(struct source *source, char *buffer, size_t size, struct error *err)
{
    struct window output = {buffer, size, 0};
    while (output.used < size) {
        size_t held = source->ahead.size - source->ahead.used, room = size - output.used;
        if (held) {
            size_t count = held < room ? held : room;
            memcpy(buffer + output.used, source->ahead.bytes + source->ahead.used, count);
            source->ahead.used += count;
            output.used += count;
        } else if (source->ended) {
            break;
        } else if ((room < 8 ? fill_ahead(source, room, err) : produce(source, &output, err)) < 0) {
            return -1;
        }
    }
    return (ssize_t)output.used;
}

static struct source *add_layer(struct source *below, struct decoder *decoder)
{
    struct source *layer = memory_zeroed(1, sizeof *layer);
    *layer = (struct source){.name = below->name, .decoder = decoder, .below = below};
    return layer;
}

static struct source *add_layers(struct source *source, struct cores *cores, struct error *err)
{
    for (int layers = 0;; layers++) {
        const char *head;
        ssize_t length = source_peek(source, 4, &head, err);
        if (length < 0) {
            source_close(source);
            return NULL;
        }
        struct decoder *decoder = layers < MAX_LAYERS ? decoder_for(head, (size_t)length) : NULL;
        if (!decoder) {
            source->cores = cores;
            /* Other marks arrive here too, decoded. */
            if (length >= 3 && memcmp(head, "\xef\xbb\xbf", 3) == 0)
                source->ahead.used += 3;
            return source;
        }
        source = add_layer(source, decoder);
    }
}

static struct source *new_bottom(byte_feed *feed, const char *name)
{
    struct source *source = memory_zeroed(1, sizeof *source);
    *source = (struct source){.name = name, .feed = feed, .context = source, .descriptor = -1};
    return source;
}

static ssize_t feed_from_file(void *context, char *buffer, size_t size, struct error *err)
{
    const struct source *source = context;
    ssize_t count = TEMP_FAILURE_RETRY(read(source->descriptor, buffer, size));
    return count < 0 ? error_set(err, "%s: cannot read it: %s", source->name, strerror(errno)) : count;
}

struct source *source_open(const char *path, const char *name, byte_counter *progress, struct cores *cores,
                           struct error *err)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set(err, "%s: cannot open it: %s; check the path", name, strerror(errno));
        return NULL;
    }
    widen_pipe(descriptor);
    struct source *source = new_bottom(feed_from_file, name);
    source->descriptor = descriptor;
    source->progress = progress;
    return add_layers(source, cores, err);
}

struct source *source_open_feed(byte_feed *feed, void *context, const char *name, struct cores *cores,
                                struct error *err)
{
    struct source *source = new_bottom(feed, name);
    source->context = context;
    return add_layers(source, cores, err);
}

static ssize_t feed_from_memory(void *context, char *buffer, size_t size, struct error *err)
{
    struct source *source = context;
    size_t count = size < source->unread_size ? size : source->unread_size;
    memcpy(buffer, source->unread, count);
    source->unread += count;
    source->unread_size -= count;
    return (ssize_t)count;
}

struct source *source_open_bytes(const char *bytes, size_t size, bool is_packed, const char *name,
                                 struct cores *cores, struct error *err)
{
    struct source *source = new_bottom(feed_from_memory, name);
    source->unread = bytes;
    source->unread_size = size;
    if (is_packed) {
        source = add_layer(source, decoder_for(bytes, size));
        source->is_file = true;
    }
    return add_layers(source, cores, err);
}

struct cores *source_cores(const struct source *source)
{
    return source->cores;
}

void source_close(struct source *source)
{
    while (source) {
        struct source *below = source->below;
        if (below)
            decoder_free(source->decoder);
        else if (source->descriptor >= 0)
            close(source->descriptor);
        free(source->ahead.bytes);
        free(source);
        source = below;
    }
}

int source_read_all(struct source *source, size_t most, struct text *bytes, struct error *err)
{
    char buffer[1 << 16];
    ssize_t count;
    do {
        if ((count = source_read(source, buffer, sizeof buffer, err)) < 0)
            return -1;
        text_add(bytes, buffer, (size_t)count);
    } while (count && bytes->length <= most);
    return 0;
}
