/*
 * Blocks are split in parallel and added to the trie in file order. A stack is added from its leaf: the
 * longest path that the trie knows is found by its hash, and only the frames beyond it are looked at.
 */
#include "base/pipeline.h"
#include "jvm/threads.h"
#include "parse/formats.h"
#include "parse/stacks/collapsed_block.h"
#include "tree/limits.h"
#include "tree/trie.h"

struct skipped {
    size_t lines, first;
};

struct parser {
    struct source *source;
    const struct read_options *options;
    struct recording *recording;
    int counts;

    /* for whoever reads the next block */
    struct text carry;
    enum block_status read_status;
    struct error read_error;

    /* for whoever commits the next block */
    struct trie tries[2];
    piece_list unknown;
    struct run_header header;
    bool has_header, failed;
    size_t line_number, stacks, deep_stacks, stacks_ending_in_number;
    struct skipped chatter, damaged, lone_frames;
    struct error *err;
};

static void count_skipped(struct skipped *skipped, size_t line_number)
{
    if (!skipped->lines++)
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
        hash_index_prefetch(&trie->index, pieces[i].path);
        hash_index_prefetch(&parser->recording->spellings.index, pieces[i].hash);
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

/* Returns the stack's node, or 0 if a new frame holds bytes that only damage explains. */
static uint32_t add_stack(struct parser *parser, struct trie *trie, const struct block *block,
                          const struct block_line *entry)
{
    struct intern *spellings = &parser->recording->spellings;
    uint32_t node = find_known_path(parser, trie, block, entry);
    const struct piece *pieces = parser->unknown.items;
    for (size_t i = parser->unknown.count; i-- > 0;) {
        if (trie_continues(trie, node, pieces[i].path)) {
            node++;
            continue;
        }
        const char *start = block->text.bytes.items + pieces[i].start;
        uint32_t spelling = *start == '[' ? INTERN_NONE : intern_find(spellings, pieces[i].hash);
        if (spelling == INTERN_NONE) {
            const char *frame_end = line_frame_end(start, start + pieces[i].length, entry->line.end);
            bool is_one_piece = frame_end == start + pieces[i].length;
            while (i && block->text.bytes.items + pieces[i - 1].start < frame_end)
                i--;
            size_t length = (size_t)(frame_end - start);
            if (memchr(start, '\r', length) || memchr(start, '\0', length))
                return 0;
            spelling = is_one_piece ? intern_add_hashed(spellings, start, length, pieces[i].hash)
                                    : intern_add(spellings, start, length);
        }
        node = trie_step(trie, node, spelling, pieces[i].path);
    }
    return node;
}

static bool commit_stack(struct parser *parser, const struct block *block, const struct block_line *entry)
{
    for (int i = 0; i < parser->counts; i++) {
        uint32_t node = add_stack(parser, &parser->tries[i], block, entry);
        if (!node && entry->pieces)
            return reject_line(
                parser, "a NUL or a carriage return is inside the line; save the file again with LF or "
                        "CRLF line ends, or pass --skip-bad-lines");
        parser->tries[i].nodes.items[node].weight += entry->line.counts[i];
    }
    parser->stacks++;
    parser->deep_stacks += entry->pieces > 1;
    parser->stacks_ending_in_number += entry->ends_in_number;
    if (entry->pieces == 1 && *entry->line.start != '[')
        count_skipped(&parser->lone_frames, parser->line_number);
    return true;
}

static bool commit_header(struct parser *parser, const struct line *line)
{
    struct run_header header = RUN_HEADER_UNSTATED, known = parser->header;
    const char *fault = line_read_header(line, &header);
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
    const struct trie *trie = &parser->tries[0];
    const struct intern *spellings = &parser->recording->spellings;
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        struct hash_probe probe = hash_index_probe(&trie->index, pieces[i].path);
        if (hash_index_next(&trie->index, &probe, &id)) {
            memory_prefetch(&trie->nodes.items[id]);
            memory_prefetch(&trie->nodes.items[id + 1]);
            return;
        }
        probe = hash_index_probe(&spellings->index, pieces[i].hash);
        if (hash_index_next(&spellings->index, &probe, &id))
            memory_prefetch(&spellings->strings.items[id].hash);
    }
}

static bool commit_block(void *context, void *item)
{
    struct parser *parser = context;
    const struct block *block = item;
    const struct block_line *lines = block->lines.items;
    for (size_t i = 0; i < block->lines.count; i++) {
        if (i + 2 < block->lines.count && lines[i + 2].pieces)
            prefetch_pieces(parser, &parser->tries[0], block->pieces.items + lines[i + 2].first_piece,
                            lines[i + 2].pieces);
        if (i + 1 < block->lines.count && lines[i + 1].pieces)
            prefetch_hits(parser, block->pieces.items + lines[i + 1].first_piece, lines[i + 1].pieces);
        if (!commit_line(parser, block, &lines[i]))
            return false;
    }
    parser->failed = trie_check_limits(&parser->tries[0], parser->recording, parser->err) < 0;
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
    block_split(item, ((const struct parser *)context)->counts);
}

static void release_block(void *item)
{
    block_free(item);
}

/* Among stacks that start with a thread, `Listening on port 8080` is not a stack of one frame. */
static void drop_lone_frames_among_threads(struct parser *parser)
{
    const struct intern *spellings = &parser->recording->spellings;
    bool threads = false;
    ARRAY_EACH (spelling, spellings->strings)
        threads = threads || thread_frame_split(spelling->text, spelling->length).id >= 0;
    if (!threads)
        return;
    for (int i = 0; i < parser->counts; i++)
        ARRAY_EACH (node, parser->tries[i].nodes)
            if (node->path && !node->parent && *intern_text(spellings, node->spelling) != '[')
                node->weight = 0;
    if (!parser->chatter.lines || parser->lone_frames.first < parser->chatter.first)
        parser->chatter.first = parser->lone_frames.first;
    parser->chatter.lines += parser->lone_frames.lines;
}

/* Names may end in numbers, but then callers' names do too. */
static bool looks_like_two_counts(const struct parser *parser)
{
    if (parser->has_header || parser->counts == 2 || parser->deep_stacks < 2 ||
        parser->stacks_ending_in_number < parser->stacks)
        return false;
    const struct trie *trie = &parser->tries[0];
    ARRAY_EACH (node, trie->nodes) {
        const struct interned *caller =
            &parser->recording->spellings.strings.items[trie->nodes.items[node->parent].spelling];
        if (node->parent && line_ends_in_count(caller->text, caller->text + caller->length))
            return false;
    }
    return true;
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
    if (parser->lone_frames.lines)
        drop_lone_frames_among_threads(parser);
    for (int i = 0; i < parser->counts; i++) {
        if (trie_finish(&parser->tries[i], parser->header, recording, parser->err) < 0)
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
    for (int i = 0; i < parser.counts; i++)
        trie_init(&parser.tries[i]);
    pipeline_run(&(struct pipeline){&parser, sizeof(struct block), take_block, split_block, commit_block,
                                    release_block},
                 source_cores(source));
    int status = finish(&parser);
    for (int i = 0; i < parser.counts; i++)
        trie_free(&parser.tries[i]);
    free(parser.carry.data);
    free(parser.unknown.items);
    return status;
}

/* Prose puts a space after a semicolon, and code ends lines with one. */
static bool recognise_collapsed(const char *head, size_t length)
{
    const char *end = head + length;
    int stacks = 0, others = 0;
    for (const char *start = head; start < end && stacks < 8;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        struct line line;
        line_parse(&line, start, newline ? newline : end, 1);
        const char *semicolon = memchr(line.start, ';', (size_t)(line.end - line.start));
        if (line.kind == LINE_HEADER && memmem(line.start, (size_t)(line.end - line.start), " format=", 8))
            return true;
        if (semicolon && line.kind != LINE_BLANK) {
            if (thread_frame_split(line.start, (size_t)(semicolon - line.start)).id >= 0)
                return true;
            if (line.kind == LINE_STACK && (semicolon + 1 == line.end || semicolon[1] != ' '))
                stacks++;
            else if (newline)
                others++;
        }
        start = newline ? newline + 1 : end;
    }
    return stacks > 0 && stacks >= others;
}

const struct reader collapsed_reader = {recognise_collapsed, read_collapsed};
