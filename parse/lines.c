#include "parse/lines.h"

#include "tree/limits.h"

/* Small enough to stay in a core's cache from the read to the last look-up. */
enum { BLOCK_SIZE = 192 * 1024 };

const char lone_carriage_returns[] =
    "its lines end in a carriage return alone; save it again with LF or CRLF line ends";

enum block_status lines_read_block(struct line_block *block, struct source *source, struct text *carry,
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

int lines_refuse_long(const char *path, size_t line_number, struct error *err)
{
    return error_set(err, "%s:%zu: the line is longer than %u MB; remove it", path, line_number,
                     LIMIT_LINE_BYTES >> 20);
}

static const char no_break_space[] = "\xc2\xa0";

/* A terminal's colours split words and numbers, and a copy from a web page has no-break spaces. Returns the
 * new end. */
static char *make_plain(char *start, const char *end)
{
    char *out = start;
    for (const char *in = start; in < end;) {
        size_t length = in[0] == '\033' && in[1] == '[' ? 2 + strspn(in + 2, "0123456789;") : 0;
        if (length && in[length] == 'm') {
            in += length + 1;
        } else if (in[0] == no_break_space[0] && in[1] == no_break_space[1]) {
            *out++ = ' ';
            in += strlen(no_break_space);
        } else {
            *out++ = *in++;
        }
    }
    return out;
}

static char *trim(char *start, char *end)
{
    while (end > start && strchr(" \t\r", end[-1]))
        end--;
    *end = '\0';
    return start + strspn(start, " \t");
}

int lines_read(struct source *source, const char *path, line_reader *read, void *context, struct error *err)
{
    struct line_block block = {0};
    struct text carry = {0};
    size_t number = 0;
    const char *fault = NULL;
    enum block_status status = BLOCK_READ;
    while (!fault && (status = lines_read_block(&block, source, &carry, err)) == BLOCK_READ) {
        if (block.unterminated && !number && memchr(block.bytes.items, '\r', block.bytes.count - 1)) {
            fault = lone_carriage_returns;
            number++;
        }
        if (block.unterminated)
            ARRAY_PUSH(block.bytes, '\n');
        char *start = block.bytes.items, *end = start + block.bytes.count;
        if (memchr(start, '\033', block.bytes.count) || memchr(start, *no_break_space, block.bytes.count))
            end = make_plain(start, end);
        for (char *newline; !fault && (newline = memchr(start, '\n', (size_t)(end - start)));
             start = newline + 1) {
            char *line = trim(start, newline);
            number++;
            fault = *line ? read(context, line) : NULL;
        }
    }
    free(block.bytes.items);
    free(carry.data);
    if (fault)
        return error_set(err, "%s:%zu: %s", path, number, fault);
    if (status == BLOCK_LINE_TOO_LONG)
        return lines_refuse_long(path, number + 1, err);
    return status == BLOCK_FAILED ? -1 : 0;
}
