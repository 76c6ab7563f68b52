#include "parse/wrapping/container_log.h"

#include <ctype.h>

#include "parse/json_file.h"
#include "tree/limits.h"

/* 2027-01-02T10:00:41.123456789Z stdout F text, with P for a part of a line. Returns the flag, or NULL. */
static const char *find_cri_flag(const char *line, const char *end)
{
    enum { STREAM = sizeof " stdout " - 1 };
    const char *space =
        line < end && isdigit((unsigned char)*line) ? memchr(line, ' ', (size_t)(end - line)) : NULL;
    if (!space || end - space <= STREAM ||
        (memcmp(space, " stdout ", STREAM) != 0 && memcmp(space, " stderr ", STREAM) != 0))
        return NULL;
    return space[STREAM] == 'F' || space[STREAM] == 'P' ? space + STREAM : NULL;
}

bool is_container_log(const char *head, size_t length)
{
    static const char docker[] = "{\"log\":";
    const char *end = head + length;
    while (head < end && isspace((unsigned char)*head))
        head++;
    return ((size_t)(end - head) > strlen(docker) && memcmp(head, docker, strlen(docker)) == 0) ||
           find_cri_flag(head, end);
}

static void add_part(struct container_log *log, bool of_stderr, const char *text, size_t length)
{
    struct text *unfinished = &log->unfinished[of_stderr];
    text_add(unfinished, text, length);
    if ((length && text[length - 1] == '\n') || unfinished->length > LIMIT_LINE_BYTES) {
        text_add(&log->output, unfinished->data, unfinished->length);
        text_truncate(unfinished, 0);
    }
}

/* `end` is past the line's newline. */
static bool unwrap_line(struct container_log *log, const char *line, const char *end)
{
    while (line < end && isspace((unsigned char)*line))
        line++;
    const char *flag = find_cri_flag(line, end);
    if (flag) {
        const char *text = flag + 1 + (flag + 1 < end && flag[1] == ' ');
        while (*flag == 'P' && end > text && (end[-1] == '\n' || end[-1] == '\r'))
            end--;
        add_part(log, flag[-2] == 'r', text, (size_t)(end - text));
    }
    if (flag || line == end)
        return true;
    json_t *record = json_loadb(line, (size_t)(end - line), JSON_ALLOW_NUL, NULL),
           *text = json_at(record, "log");
    bool is_record = json_is_string(text);
    if (is_record)
        add_part(log, strcmp(json_text_at(record, "stream"), "stderr") == 0, json_string_value(text),
                 json_string_length(text));
    json_decref(record);
    return is_record;
}

/* Returns 0 at the end. */
static int unwrap_block(struct container_log *log, struct error *err)
{
    log->output.length = log->taken = 0;
    enum block_status status = lines_read_block(&log->block, log->source, &log->carry, err);
    if (status == BLOCK_LINE_TOO_LONG)
        return lines_refuse_long(log->path, log->line_number + 1, err);
    for (size_t i = 0; status == BLOCK_END && i < COUNT_OF(log->unfinished); i++) {
        if (log->unfinished[i].length)
            text_add(&log->output, log->unfinished[i].data, log->unfinished[i].length);
        log->unfinished[i].length = 0;
    }
    if (status != BLOCK_READ)
        return status == BLOCK_END ? log->output.length > 0 : -1;
    const char *end = log->block.bytes.items + log->block.bytes.count;
    for (const char *line = log->block.bytes.items, *next; line < end; line = next) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        log->line_number++;
        if (!unwrap_line(log, line, next))
            return error_set(err,
                             "%s:%zu: this is not a whole line of a container's log; copy the file again, or "
                             "remove the line",
                             log->path, log->line_number);
    }
    return 1;
}

ssize_t container_log_feed(void *context, char *buffer, size_t size, struct error *err)
{
    struct container_log *log = context;
    while (log->taken == log->output.length) {
        int status = unwrap_block(log, err);
        if (status <= 0)
            return status;
    }
    size_t held = log->output.length - log->taken, count = held < size ? held : size;
    memcpy(buffer, log->output.data + log->taken, count);
    log->taken += count;
    return (ssize_t)count;
}

void container_log_free(struct container_log *log)
{
    free(log->block.bytes.items);
    free(log->carry.data);
    free(log->unfinished[0].data);
    free(log->unfinished[1].data);
    free(log->output.data);
}
