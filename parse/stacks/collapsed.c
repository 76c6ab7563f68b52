/*
 * Blocks are split in parallel and added to the trie in file order. A stack is added from its leaf: the
 * longest path that the trie knows is found by its hash, and only the frames beyond it are looked at.
 */
#include <stdlib.h>

#include "base/pipeline.h"
#include "parse/formats.h"
#include "parse/stacks/collapsed_block.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/collapsed_head.h"
#include "parse/stacks/log_line.h"
#include "tree/limits.h"
#include "tree/run_builder.h"

struct skipped {
    size_t lines, first;
};

struct doubtful_stack {
    struct run_builder *run;
    uint32_t stack;
    double count;
    size_t line_number;
    bool is_lone_sentence;
};

struct parser {
    struct source *source;
    const struct read_options *options;
    struct recording *recording;
    int counts;
    struct path_key key;
    /* for whoever reads the next block */
    struct text carry;
    enum block_status read_status;
    struct error read_error;

    /* for whoever commits the next block */
    struct run_builder runs[2];
    ARRAY(struct doubtful_stack) doubtful; /* held back until it is known whether they are stacks */
    piece_list unknown;
    struct run_header header;
    bool has_header, has_thread_ids, failed;
    size_t line_number, stacks, deep_stacks, stacks_with_second_count;
    struct skipped chatter, damaged;
    struct error *err;
};

static void count_skipped(struct skipped *skipped, size_t line_number)
{
    if (!skipped->lines++ || line_number < skipped->first)
        skipped->first = line_number;
}

static bool fail_at_line(struct parser *parser, const char *fault)
{
    parser->failed = true;
    error_set(parser->err, "%s:%zu: %s", parser->recording->path, parser->line_number, fault);
    return false;
}

static bool reject_line(struct parser *parser, const char *fault)
{
    if (!parser->options->skip_bad_lines)
        return fail_at_line(parser, fault);
    count_skipped(&parser->damaged, parser->line_number);
    return true;
}

static const char *describe_fault(const struct parser *parser, enum line_kind kind)
{
    if (kind == LINE_NEGATIVE)
        return "the count is negative; counts are samples, so give jflame the two profiles and not their "
               "difference";
    if (kind == LINE_ODD_NUMBER)
        return "the count is not a plain number; write it without grouping or a unit, and with a point for "
               "decimals";
    if (parser->counts == 2)
        return "the line does not end in two counts; `jflame diff` takes two profiles, or one file from "
               "difffolded.pl";
    return "the line ends without a count; the copy was probably cut short, so copy it again or pass "
           "--skip-bad-lines";
}

static void prefetch_pieces(const struct parser *parser, const struct trie *trie, const struct piece *pieces,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        trie_prefetch(trie, pieces[i].path);
        frame_table_prefetch(&parser->recording->frames, pieces[i].hash);
    }
}

/* Returns the node of the longest indexed path, and leaves the rest in parser->unknown, leaf first. */
static uint32_t find_known_path(struct parser *parser, const struct trie *trie, const struct block *block,
                                const struct block_line *entry)
{
    piece_list *unknown = &parser->unknown;
    unknown->count = 0;
    for (uint32_t i = 0; i < entry->pieces; i++)
        ARRAY_PUSH(*unknown, block->pieces.items[entry->first_piece + i]);
    for (size_t i = 0; i < unknown->count; i++) {
        uint32_t node = trie_find(trie, unknown->items[i].path);
        if (node) {
            unknown->count = i;
            return node;
        }
        if (i + 1 == unknown->count) {
            uint32_t more =
                block_cut_pieces(block, entry, block->text.bytes.items + unknown->items[i].start, unknown);
            prefetch_pieces(parser, trie, unknown->items + i + 1, more);
        }
    }
    return 0;
}

/* The frame that starts with this piece, which ends at *end; INTERN_NONE if only damage explains its bytes.
 */
static uint32_t add_frame(struct parser *parser, const char *start, const struct piece *piece,
                          const char *line_end, const char **end)
{
    struct frame_table *frames = &parser->recording->frames;
    *end = start + piece->length;
    uint32_t id = *start == '['
                      ? INTERN_NONE
                      : frame_table_find(frames, collapsed_frame(start, piece->length), piece->hash);
    if (id != INTERN_NONE)
        return id;
    /* Most new frames are plain, and then one pass settles all that follows. */
    if (*start != '[' && text_is_plain(start, piece->length, '(', '('))
        return frame_table_add_new(frames, collapsed_frame(start, piece->length), piece->hash);
    *end = line_frame_end(start, *end, line_end);
    size_t length = (size_t)(*end - start);
    if (memchr(start, '\r', length) || memchr(start, '\0', length))
        return INTERN_NONE;
    struct recorded_frame frame = collapsed_frame(start, length);
    parser->has_thread_ids |= frame.thread_id >= 0;
    return frame_table_add_hashed(frames, frame, length == piece->length ? piece->hash : frame_hash(frame));
}

/* Returns the stack, or EMPTY_STACK if a frame is damaged. */
static uint32_t add_stack(struct parser *parser, struct trie *trie, const struct block *block,
                          const struct block_line *entry)
{
    const char *bytes = block->text.bytes.items;
    uint32_t node = find_known_path(parser, trie, block, entry);
    const struct piece *pieces = parser->unknown.items;
    for (size_t i = parser->unknown.count; i-- > 0;)
        frame_table_prefetch_hit(&parser->recording->frames, pieces[i].hash, true);
    for (size_t i = parser->unknown.count; i-- > 0;) {
        uint32_t next = trie_next(trie, node, pieces[i].path);
        if (!next) {
            const char *end;
            uint32_t frame = add_frame(parser, bytes + pieces[i].start, &pieces[i], entry->line.end, &end);
            if (frame == INTERN_NONE)
                return EMPTY_STACK;
            while (i && bytes + pieces[i - 1].start < end)
                i--;
            next = trie_next(trie, node, pieces[i].path);
            next = next ? next : trie_add(trie, node, frame, pieces[i].path);
        }
        node = next;
    }
    return node;
}

static bool commit_stack(struct parser *parser, const struct block *block, const struct block_line *entry)
{
    bool is_lone = entry->pieces == 1 && *entry->line.start != '[';
    bool is_sentence = (is_lone || parser->has_thread_ids || !parser->deep_stacks) &&
                       starts_with_sentence(entry->line.start, entry->line.end);
    for (int i = 0; i < parser->counts; i++) {
        uint32_t stack = add_stack(parser, &parser->runs[i].stacks, block, entry);
        if (stack == EMPTY_STACK && entry->pieces)
            return reject_line(
                parser, "a NUL or a carriage return is inside the line; save the file again with LF or "
                        "CRLF line ends, or pass --skip-bad-lines");
        if (is_lone || is_sentence)
            ARRAY_PUSH(parser->doubtful,
                       (struct doubtful_stack){&parser->runs[i], stack, entry->line.counts[i],
                                               parser->line_number, is_lone && is_sentence});
        else
            run_builder_add(&parser->runs[i], stack, entry->line.counts[i]);
    }
    parser->stacks++;
    parser->deep_stacks += entry->pieces > 1;
    parser->stacks_with_second_count += entry->has_second_count;
    return true;
}

static bool commit_header(struct parser *parser, const struct line *line)
{
    struct run_header header = RUN_HEADER_UNSTATED, known = parser->header;
    const char *fault = memchr(line->start, '\r', (size_t)(line->end - line->start))
                            ? lone_carriage_returns
                            : line_read_header(line, &header);
    if (fault)
        return fail_at_line(parser, fault);
    header.cut_short = parser->header.cut_short = header.cut_short || known.cut_short;
    if (header.measure == MEASURE_UNSTATED && header.unit == UNIT_UNSTATED && !header.interval_ms)
        return true;
    if (parser->has_header && (header.measure != known.measure || header.unit != known.unit ||
                               header.interval_ms != known.interval_ms || header.profiler != known.profiler ||
                               strcmp(header.measure_key, known.measure_key) != 0))
        return fail_at_line(
            parser, "a run of another measure or interval starts here; keep each run in its own file");
    parser->header = header;
    parser->has_header = true;
    return true;
}

static bool commit_line(struct parser *parser, const struct block *block, const struct block_line *entry)
{
    const struct line *line = &entry->line;
    parser->line_number++;
    if (line->kind == LINE_STACK)
        return commit_stack(parser, block, entry);
    if (line->kind == LINE_HEADER)
        return commit_header(parser, line);
    if (line->kind == LINE_BLANK)
        return true;
    if (line->kind == LINE_LOG) {
        count_skipped(&parser->chatter, parser->line_number);
        return true;
    }
    bool cut_in_thread = block->text.unterminated && *line->start == '[' && parser->deep_stacks;
    if (cut_in_thread || memchr(line->start, ';', (size_t)(line->end - line->start)))
        return reject_line(parser, describe_fault(parser, line->kind));
    if (*line->start == '\0')
        return reject_line(
            parser,
            "the file holds NUL bytes here, as after a crash; copy it again or pass --skip-bad-lines");
    count_skipped(&parser->chatter, parser->line_number);
    return true;
}

/* What a hit in an index leads to is a second cache miss, so it is fetched once the first has arrived. */
static void prefetch_hits(const struct parser *parser, const struct piece *pieces, size_t count)
{
    for (size_t i = 0; i < count && !trie_prefetch_hit(&parser->runs[0].stacks, pieces[i].path); i++)
        frame_table_prefetch_hit(&parser->recording->frames, pieces[i].hash, false);
}
static bool commit_block(void *context, void *item)
{
    struct parser *parser = context;
    const struct block *block = item;
    const struct block_line *lines = block->lines.items;
    enum { FAR = 4, NEAR = 2 /* lines ahead */ };
    for (size_t i = 0; i < block->lines.count; i++) {
        if (i + FAR < block->lines.count && lines[i + FAR].pieces)
            prefetch_pieces(parser, &parser->runs[0].stacks, block->pieces.items + lines[i + FAR].first_piece,
                            lines[i + FAR].pieces);
        if (i + NEAR < block->lines.count && lines[i + NEAR].pieces)
            prefetch_hits(parser, block->pieces.items + lines[i + NEAR].first_piece, lines[i + NEAR].pieces);
        if (!commit_line(parser, block, &lines[i]))
            return false;
    }
    parser->failed = run_builder_check(&parser->runs[0], parser->err) < 0;
    return !parser->failed;
}

static bool take_block(void *context, void *item)
{
    struct parser *parser = context;
    if (parser->read_status == BLOCK_READ)
        parser->read_status = lines_read_block(&((struct block *)item)->text, parser->source, &parser->carry,
                                               &parser->read_error);
    return parser->read_status == BLOCK_READ;
}

static void split_block(void *context, void *item)
{
    const struct parser *parser = context;
    block_split(item, parser->counts, &parser->key);
}

static void release_block(void *item)
{
    block_free(item);
}

/*
 * `Listening on port 8080` is not a stack of one frame among stacks that start with a thread, nor among any
 * others unless one of them starts with those words.
 */
static void settle_doubtful(struct parser *parser)
{
    const struct frame_table *frames = &parser->recording->frames;
    const struct trie *trie = &parser->runs[0].stacks;
    bool *is_caller = memory_zeroed(frame_table_count(frames), sizeof *is_caller);
    ARRAY_EACH (node, trie->nodes)
        if (node->parent)
            is_caller[trie->nodes.items[node->parent].frame] = true;
    ARRAY_EACH (held, parser->doubtful) {
        uint32_t frame = held->run->stacks.nodes.items[held->stack].frame;
        if (!parser->has_thread_ids && (!parser->deep_stacks || is_caller[frame] || !held->is_lone_sentence))
            run_builder_add(held->run, held->stack, held->count);
        else if (held->run == parser->runs)
            count_skipped(&parser->chatter, held->line_number);
    }
    free(is_caller);
}

static bool looks_like_two_counts(const struct parser *parser)
{
    return !parser->has_header && parser->counts == 1 && parser->deep_stacks >= 2 &&
           parser->stacks_with_second_count == parser->stacks;
}

static void warn_of_skipped(struct recording *recording, struct skipped skipped, const char *what)
{
    if (skipped.lines)
        ARRAY_PUSH(recording->warnings,
                   text_format("%s:%zu: skipped %zu line%s %s", recording->path, skipped.first, skipped.lines,
                               skipped.lines == 1 ? "" : "s", what));
}

static int finish(struct parser *parser)
{
    struct recording *recording = parser->recording;
    if (parser->failed)
        return -1;
    if (parser->read_status == BLOCK_FAILED)
        return error_set(parser->err, "%s", parser->read_error.message);
    if (parser->read_status == BLOCK_LINE_TOO_LONG)
        return error_set(parser->err,
                         "%s:%zu: the line is longer than %u MB; collapsed stacks have one stack a line",
                         recording->path, parser->line_number + 1, LIMIT_LINE_BYTES >> 20);
    if (parser->chatter.lines > parser->stacks && !parser->deep_stacks)
        return error_set(parser->err,
                         "%s:%zu: this is not a profile; collapsed stacks look like `main;run;work 42`",
                         recording->path, parser->chatter.first);
    if (looks_like_two_counts(parser))
        return error_set(
            parser->err,
            "%s: every line ends in two counts, as from difffolded.pl; run `jflame diff` on this "
            "file alone",
            recording->path);
    if (parser->doubtful.count)
        settle_doubtful(parser);
    for (int i = 0; i < parser->counts; i++) {
        if (run_builder_finish(&parser->runs[i], parser->header, parser->err) < 0)
            return -1;
        if (ARRAY_LAST(recording->runs).total == 0)
            return error_set(
                parser->err,
                "%s: there are no samples in it; the profiler writes at exit, so stop the JVM with "
                "SIGTERM and let it finish, or use `asprof stop`",
                recording->path);
    }
    warn_of_skipped(recording, parser->chatter, "of console output");
    warn_of_skipped(recording, parser->damaged, "of damaged stacks, so the totals are too low");
    return 0;
}

static int read_collapsed(struct source *source, const struct read_options *options,
                          struct recording *recording, struct error *err)
{
    struct parser parser = {
        .source = source,
        .options = options,
        .recording = recording,
        .counts = options->two_counts ? 2 : 1,
        .read_status = BLOCK_READ,
        .header = RUN_HEADER_UNSTATED,
        .err = err,
    };
    arc4random_buf(&parser.key, sizeof parser.key);
    for (int i = 0; i < parser.counts; i++)
        run_builder_init(&parser.runs[i], recording);
    pipeline_run(&(struct pipeline){&parser, sizeof(struct block), take_block, split_block, commit_block,
                                    release_block},
                 source_cores(source));
    int status = finish(&parser);
    for (int i = 0; i < parser.counts; i++)
        run_builder_free(&parser.runs[i]);
    free(parser.doubtful.items);
    free(parser.carry.data);
    free(parser.unknown.items);
    return status;
}

const struct reader collapsed_reader = {recognise_collapsed, read_collapsed};
