#include "parse/lines.h"

#include "base/pattern.h"
#include "parse/collapsed_block.h"
#include "tree/limits.h"

static char *trim(char *start, char *end)
{
    while (end > start && strchr(" \t\r", end[-1]))
        end--;
    *end = '\0';
    return start + strspn(start, " \t");
}

int lines_read(struct source *source, const char *path, line_reader *read, void *context, struct error *err)
{
    struct block block = {0};
    struct text carry = {0};
    size_t number = 0;
    const char *fault = NULL;
    enum block_status status = BLOCK_READ;
    while (!fault && (status = block_read(&block, source, &carry, err)) == BLOCK_READ) {
        if (block.unterminated)
            ARRAY_PUSH(block.bytes, '\n');
        char *start = block.bytes.items, *end = start + block.bytes.count;
        for (char *newline; !fault && (newline = memchr(start, '\n', (size_t)(end - start)));
             start = newline + 1) {
            char *line = trim(start, newline);
            number++;
            fault = *line ? read(context, line) : NULL;
        }
    }
    block_free(&block);
    free(carry.data);
    if (fault)
        return error_set(err, "%s:%zu: %s", path, number, fault);
    if (status == BLOCK_LINE_TOO_LONG)
        return error_set(err, "%s:%zu: the line is longer than %u MB; remove it", path, number + 1,
                         LIMIT_LINE_BYTES >> 20);
    return status == BLOCK_FAILED ? -1 : 0;
}

bool lines_match(const char *head, size_t length, const char *expression)
{
    char *multiline = text_format("(*ANYCRLF)(?m)%s", expression);
    bool found = pattern_finds_in_bytes(multiline, head, length);
    free(multiline);
    return found;
}
