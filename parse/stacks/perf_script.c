/*
 * The text of `perf script`: a line for each sample, then one for each of its frames, leaf first. The same
 * frame lines come again and again, so blocks are split and hashed in parallel, and each distinct line is
 * parsed once.
 */
#include <math.h>

#include "parse/formats.h"
#include "parse/lines.h"
#include "parse/run_set.h"
#include "parse/stacks/perf_line.h"
#include "tree/limits.h"

struct block {
    struct line_block text;
    ARRAY(struct interned) lines; /* trimmed, and not NUL-terminated */
};

struct script {
    struct source *source;
    /* for whoever reads the next block */
    struct text carry;
    enum block_status read_status;
    struct error read_error;

    /* for whoever commits the next block */
    struct run_set set;
    struct intern known_lines;
    frame_list known_frames, known_ends; /* each known line's frames end there */
    struct perf_header header;
    struct text event;
    uint32_t thread; /* of the open sample; 0 between samples */
    frame_list frames, stack;
    double first_ms, frequency;
    size_t line_number, skipped, first_skipped;
    bool has_samples, has_chains;
    int status;
    struct error *err;
};

static int add_weight(struct script *script, const char *type, const char *unit, double weight)
{
    struct measured_run *run = run_set_choose(&script->set, type, unit);
    uint32_t stack;
    if (!run)
        return 0;
    if (run_set_stack(&script->set, run, script->stack.items, script->stack.count, &stack, script->err) < 0)
        return -1;
    if (script->frequency > 0)
        run_set_period(run, 1 / script->frequency, "seconds");
    if (script->header.time_ms >= 0 && script->first_ms >= 0)
        run_set_add_timed(&script->set, run, script->thread,
                          (struct sample){.stack = stack,
                                          .weight = weight,
                                          .start_ms = script->header.time_ms - script->first_ms});
    else
        run_set_add(run, stack, weight);
    return 0;
}

/* A clock's period is nanoseconds. Cycles are perf's usual stand-in for a clock, so their samples are cpu
 * too. */
static int add_sample(struct script *script)
{
    const char *event = script->event.data;
    double period = script->header.period;
    bool is_clock = strcmp(event, "cpu-clock") == 0 || strcmp(event, "task-clock") == 0;
    bool is_cycles = strcmp(event, "cycles") == 0 || strcmp(event, "cpu-cycles") == 0 ||
                     text_ends_with(event, "/cycles") || !*event;
    if (is_clock && period >= 0)
        return add_weight(script, "cpu", "ns", period);
    if ((is_clock || is_cycles) && add_weight(script, "cpu", "samples", 1) < 0)
        return -1;
    if (is_clock || (is_cycles && (period < 0 || !*event)))
        return 0;
    return add_weight(script, is_cycles ? "cycles" : event, "count", period < 0 ? 1 : period);
}

static int close_sample(struct script *script)
{
    if (!script->thread)
        return 0;
    size_t depth = script->frames.count;
    ARRAY_RESERVE(script->stack, depth + 1);
    script->stack.items[0] = script->thread;
    for (size_t i = 0; i < depth; i++)
        script->stack.items[depth - i] = script->frames.items[i];
    script->stack.count = depth + 1;
    int status = add_sample(script);
    script->thread = 0;
    script->frames.count = 0;
    return status;
}

static int open_sample(struct script *script, const struct perf_header *header, const char *end)
{
    if (close_sample(script) < 0)
        return -1;
    /* With --show-task-events and the like. */
    if (text_starts_with(header->event, "PERF_RECORD"))
        return 0;
    script->header = *header;
    script->first_ms = script->has_samples ? script->first_ms : header->time_ms;
    script->has_samples = true;
    script->thread = run_set_thread(&script->set, header->thread, header->thread_length, header->thread_id);
    text_truncate(&script->event, 0);
    text_add(&script->event, header->event, header->event_length);
    /* A tracepoint's arguments stand here too, and are not read. */
    if (header->rest < end && end[-1] == ')' && !strchr(script->event.data, ':'))
        perf_read_frames(header->rest, end, &script->set.recording->frames, &script->frames);
    return 0;
}

static void add_known(struct script *script, uint32_t id)
{
    for (uint32_t i = id ? script->known_ends.items[id - 1] : 0;
         i < script->known_ends.items[id] && script->frames.count <= LIMIT_DEPTH; i++)
        ARRAY_PUSH(script->frames, script->known_frames.items[i]);
}

static bool learn_frame_line(struct script *script, const struct interned *line)
{
    struct intern *known = &script->known_lines;
    if (known->strings.count == LIMIT_NAMES || known->bytes > LIMIT_NAME_BYTES) {
        intern_free(known);
        intern_init(known);
        script->known_frames.count = script->known_ends.count = 0;
    }
    if (!perf_read_frames(line->text, line->text + line->length, &script->set.recording->frames,
                          &script->known_frames))
        return false;
    ARRAY_PUSH(script->known_ends, (uint32_t)script->known_frames.count);
    add_known(script, intern_add_hashed(known, line->text, line->length, line->hash));
    return script->has_chains = true;
}

/* With --header: # event : name = cycles, ..., { sample_period, sample_freq } = 99, ..., freq = 1, ... */
static void read_comment(struct script *script, const struct interned *line)
{
    static const char key[] = "sample_freq } = ";
    char *comment = memory_require(strndup(line->text, line->length)), *value = strstr(comment, key);
    if (value && strstr(comment, " freq = 1") && !script->frequency)
        script->frequency = strtod(value + strlen(key), NULL);
    free(comment);
}

static int commit_line(struct script *script, const struct interned *line)
{
    if (!line->length)
        return close_sample(script);
    uint32_t id = script->thread
                      ? intern_find_hashed(&script->known_lines, line->text, line->length, line->hash)
                      : INTERN_NONE;
    struct perf_header header;
    const char *end = line->text + line->length;
    if (id != INTERN_NONE)
        add_known(script, id);
    else if (*line->text == '#')
        read_comment(script, line);
    else if (perf_read_header(line->text, end, &header))
        return open_sample(script, &header, end);
    else if (!(script->thread && learn_frame_line(script, line)) && !script->skipped++)
        script->first_skipped = script->line_number;
    return 0;
}

static bool commit_block(void *context, void *item)
{
    struct script *script = context;
    const struct block *block = item;
    for (size_t i = 0; i < block->lines.count && script->status == 0; i++) {
        script->line_number++;
        script->status = commit_line(script, &block->lines.items[i]);
    }
    const struct interned *last = &ARRAY_LAST(block->lines);
    if (script->status == 0 && block->text.unterminated && last->length &&
        last->text[last->length - 1] != ')')
        script->status = error_set(
            script->err,
            "%s:%zu: the file ends within a line; the copy was probably cut short, so copy it again",
            script->set.recording->path, script->line_number);
    return script->status == 0;
}

static bool take_block(void *context, void *item)
{
    struct script *script = context;
    if (script->read_status == BLOCK_READ)
        script->read_status = lines_read_block(&((struct block *)item)->text, script->source, &script->carry,
                                               &script->read_error);
    return script->read_status == BLOCK_READ;
}

static struct interned take_line(const char **at, const char *limit)
{
    const char *start = *at, *end = memchr(start, '\n', (size_t)(limit - start));
    *at = end ? end + 1 : limit;
    end = end ? end : limit;
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == '\r'))
        end--;
    return (struct interned){start, (size_t)(end - start), hash_bytes(start, (size_t)(end - start))};
}

static void split_block(void *context, void *item)
{
    struct block *block = item;
    block->lines.count = 0;
    for (const char *at = block->text.bytes.items, *end = at + block->text.bytes.count; at < end;)
        ARRAY_PUSH(block->lines, take_line(&at, end));
}

static void release_block(void *item)
{
    struct block *block = item;
    free(block->text.bytes.items);
    free(block->lines.items);
}

static int finish(struct script *script)
{
    struct recording *recording = script->set.recording;
    if (script->status < 0)
        return -1;
    if (script->read_status == BLOCK_FAILED)
        return error_set(script->err, "%s", script->read_error.message);
    if (script->read_status == BLOCK_LINE_TOO_LONG)
        return lines_refuse_long(recording->path, script->line_number + 1, script->err);
    if (script->skipped)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s:%zu: skipped %zu line%s of neither a sample nor a frame", recording->path,
                               script->first_skipped, script->skipped, script->skipped == 1 ? "" : "s"));
    if (!script->has_chains)
        ARRAY_PUSH(
            recording->warnings,
            text_format("%s: its samples have no callers; record with `perf record -g`", recording->path));
    return close_sample(script);
}

static int read_script(struct source *source, const struct read_options *options, struct recording *recording,
                       struct error *err)
{
    struct script script = {source, .read_status = BLOCK_READ, .err = err};
    run_set_init(&script.set, options, recording);
    intern_init(&script.known_lines);
    pipeline_run(&(struct pipeline){&script, sizeof(struct block), take_block, split_block, commit_block,
                                    release_block},
                 source_cores(source));
    int status = finish(&script);
    intern_free(&script.known_lines);
    free(script.carry.data);
    free(script.event.data);
    free(script.known_frames.items);
    free(script.known_ends.items);
    free(script.frames.items);
    free(script.stack.items);
    return run_set_finish(&script.set, status, err);
}

/* Within the first few lines that are no comments, a sample with a frame on its own line or on the next. */
static bool recognise_script(const char *head, size_t length)
{
    enum { MOST_OTHER_LINES = 8 };
    struct frame_table table;
    frame_list frames = {0};
    intern_init(&table.keys);
    bool after_header = false;
    const char *at = head, *limit = head + length;
    for (int others = 0; at < limit && others < MOST_OTHER_LINES && !frames.count;) {
        struct interned line = take_line(&at, limit);
        if (!line.length || *line.text == '#')
            continue;
        const char *end = line.text + line.length;
        struct perf_header header;
        bool is_header = perf_read_header(line.text, end, &header);
        if (is_header ? end[-1] == ')' : after_header)
            perf_read_frames(is_header ? header.rest : line.text, end, &table, &frames);
        after_header = is_header;
        others += !is_header;
    }
    intern_free(&table.keys);
    free(frames.items);
    return frames.count;
}

const struct reader perf_script_reader = {recognise_script, read_script};
