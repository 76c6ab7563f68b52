#include "parse/collapsed_block.h"

#include "tree/limits.h"

/* Small enough to stay in a core's cache from the read to the last look-up. */
enum { BLOCK_SIZE = 192 * 1024 };

enum block_status block_read(struct block *block, struct source *source, struct text *carry,
                             struct error *err)
{
    size_t size = carry->length;
    ARRAY_RESERVE(block->bytes, size + BLOCK_SIZE);
    if (size)
        memcpy(block->bytes.items, carry->data, size);
    text_truncate(carry, 0);
    for (;;) {
        ARRAY_RESERVE(block->bytes, size + BLOCK_SIZE);
        char *fresh = block->bytes.items + size;
        ssize_t count = source_read(source, fresh, BLOCK_SIZE, err);
        if (count < 0)
            return BLOCK_FAILED;
        size += (size_t)count;
        const char *newline = memrchr(fresh, '\n', (size_t)count);
        block->unterminated = !newline;
        block->bytes.count = newline ? (size_t)(newline + 1 - block->bytes.items) : size;
        if (newline)
            text_add(carry, newline + 1, size - block->bytes.count);
        if (newline || count == 0)
            return size ? BLOCK_READ : BLOCK_END;
        if (size > LIMIT_LINE_BYTES)
            return BLOCK_LINE_TOO_LONG;
    }
}

static void split_stack(struct block *block, const char *at, const char *end)
{
    ARRAY_RESERVE(block->pieces, block->pieces.count + (size_t)(end - at) / 2 + 1);
    struct piece *piece = block->pieces.items + block->pieces.count;
    uint64_t path = 0;
    while (at < end) {
        const char *semicolon = memchr(at, ';', (size_t)(end - at));
        size_t length = (size_t)((semicolon ? semicolon : end) - at);
        if (length) {
            uint64_t hash = hash_bytes(at, length);
            path = hash_pair(path, hash);
            *piece++ = (struct piece){hash, path, (uint32_t)(at - block->bytes.items), (uint32_t)length};
        }
        at += length + 1;
    }
    block->pieces.count = (size_t)(piece - block->pieces.items);
}

void block_split(struct block *block, int counts)
{
    block->lines.count = block->pieces.count = 0;
    const char *end = block->bytes.items + block->bytes.count;
    for (const char *start = block->bytes.items; start < end;) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        struct block_line entry = {line_parse(start, newline ? newline : end, counts),
                                   .first_piece = (uint32_t)block->pieces.count};
        if (entry.line.kind == LINE_STACK) {
            entry.ends_in_number = line_ends_in_count(entry.line.start, entry.line.end);
            split_stack(block, entry.line.start, entry.line.end);
        }
        entry.pieces = (uint32_t)block->pieces.count - entry.first_piece;
        ARRAY_PUSH(block->lines, entry);
        start = newline ? newline + 1 : end;
    }
}

void block_free(struct block *block)
{
    free(block->bytes.items);
    free(block->lines.items);
    free(block->pieces.items);
}
