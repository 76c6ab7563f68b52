#include "parse/stacks/collapsed_block.h"

#include "parse/stacks/collapsed_frame.h"

/* The longest input of XXH3's short path. Most stacks differ from a known one only in their last frames. */
enum { STRIDE = 128, PIECES_AT_A_TIME = 6 };

static inline uint64_t hash_with_key(const char *start, size_t length, const struct path_key *key)
{
    return XXH3_64bits_withSecret(start, length, key->bytes, sizeof key->bytes);
}

/* Flattened, the hash is compiled for its one length, and has no branches. */
__attribute__((flatten)) static inline uint64_t hash_stride(const char *start, const struct path_key *key)
{
    return hash_with_key(start, STRIDE, key);
}

static void hash_strides(struct block *block, const char *at, const char *end)
{
    ARRAY_RESERVE(block->strides, block->strides.count + (size_t)(end - at) / STRIDE + 1);
    uint64_t *hash = block->strides.items + block->strides.count;
    for (*hash = 0; end - at >= STRIDE; at += STRIDE, hash++)
        hash[1] = hash_pair(*hash, hash_stride(at, block->key));
    block->strides.count = (size_t)(hash + 1 - block->strides.items);
}

uint32_t block_cut_pieces(const struct block *block, const struct block_line *entry, const char *end,
                          piece_list *pieces)
{
    const char *line = entry->line.start;
    uint32_t count = 0;
    while (count < PIECES_AT_A_TIME && end > line) {
        const char *semicolon = memrchr(line, ';', (size_t)(end - line)),
                   *start = semicolon ? semicolon + 1 : line;
        size_t reach = (size_t)(end - line), length = (size_t)(end - start);
        if (length) {
            uint64_t path =
                reach < STRIDE
                    ? hash_with_key(line, reach, block->key)
                    : hash_pair(hash_pair(block->strides.items[entry->first_stride + reach / STRIDE], reach),
                                hash_stride(end - STRIDE, block->key));
            ARRAY_PUSH(*pieces,
                       (struct piece){frame_hash(collapsed_frame(start, length)), path,
                                      (uint32_t)(start - block->text.bytes.items), (uint32_t)length});
            count++;
        }
        end = semicolon ? semicolon : line;
    }
    return count;
}

/* Names may end in numbers, but then callers' names do too. */
static bool has_second_count(const struct line *line)
{
    if (!line_ends_in_count(line->start, line->end))
        return false;
    for (const char *at = line->start; (at = memchr(at, ';', (size_t)(line->end - at))); at++)
        if (line_ends_in_count(line->start, at))
            return false;
    return true;
}

void block_split(struct block *block, int counts, const struct path_key *key)
{
    block->key = key;
    block->lines.count = block->strides.count = block->pieces.count = 0;
    const char *end = block->text.bytes.items + block->text.bytes.count;
    for (const char *start = block->text.bytes.items; start < end;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        ARRAY_PUSH(block->lines, (struct block_line){.first_stride = (uint32_t)block->strides.count,
                                                     .first_piece = (uint32_t)block->pieces.count});
        struct block_line *entry = &ARRAY_LAST(block->lines);
        line_parse(&entry->line, start, newline ? newline : end, counts);
        if (entry->line.kind == LINE_STACK) {
            entry->has_second_count = has_second_count(&entry->line);
            hash_strides(block, entry->line.start, entry->line.end);
            entry->pieces = block_cut_pieces(block, entry, entry->line.end, &block->pieces);
        }
        start = newline ? newline + 1 : end;
    }
}

void block_free(struct block *block)
{
    free(block->text.bytes.items);
    free(block->lines.items);
    free(block->strides.items);
    free(block->pieces.items);
}
