#include "parse/stacks/perf_line.h"

#include <ctype.h>

#include "jvm/spelling.h"

struct word {
    const char *start, *end;
};

static struct word word_at(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    struct word word = {at, at};
    while (word.end < end && *word.end != ' ' && *word.end != '\t')
        word.end++;
    return word;
}

static bool is_made_of(struct word word, const char *marks)
{
    for (const char *at = word.start; at < word.end; at++)
        if (!isdigit((unsigned char)*at) && !(*at && strchr(marks, *at)))
            return false;
    return word.end > word.start;
}

/* strtod is slow, and needs an end that a block's last line lacks. */
static double number_in(struct word word)
{
    double digits = 0, divisor = 0;
    for (const char *at = word.start; at < word.end && *at != ':'; at++) {
        divisor = *at == '.' ? 1 : 10 * divisor;
        digits = isdigit((unsigned char)*at) ? 10 * digits + (*at - '0') : digits;
    }
    return divisor ? digits / divisor : digits;
}

/* cycles:u and cpu/cycles/ppp are cycles, but sched:sched_switch keeps both parts. */
static size_t length_without_modifiers(struct word event)
{
    const char *end = event.end - 1, *modifiers = end;
    while (modifiers > event.start && strchr("ukhIGHpPSDWe", modifiers[-1]))
        modifiers--;
    return (size_t)((modifiers > event.start && strchr(":/", modifiers[-1]) ? modifiers - 1 : end) -
                    event.start);
}

/* What follows the thread's id. Any of the CPU, the time, the period and the event may be missing, but not
 * all. */
static bool read_after_id(const char *at, const char *end, struct perf_header *header)
{
    struct word word = word_at(at, end);
    header->time_ms = header->period = -1;
    header->event = "";
    header->event_length = 0;
    if (is_made_of(word, "[]-") && *word.start == '[')
        word = word_at(word.end, end);
    if (is_made_of(word, ".:") && word.end[-1] == ':' &&
        memchr(word.start, '.', (size_t)(word.end - word.start))) {
        header->time_ms = 1000 * number_in(word);
        word = word_at(word.end, end);
    }
    /* Without a time before it, a number is the id, and the last one was a part of the thread's name. */
    if (is_made_of(word, "") && header->time_ms >= 0) {
        header->period = number_in(word);
        word = word_at(word.end, end);
    }
    header->rest = word.start;
    if (word.end - word.start < 2 || word.end[-1] != ':' || !isalpha((unsigned char)*word.start))
        return header->time_ms >= 0 && word.start == end;
    header->event = word.start;
    header->event_length = length_without_modifiers(word);
    header->rest = word_at(word.end, end).start;
    return header->time_ms >= 0 || header->rest == end;
}

/* Linux keeps 15 bytes of a thread's name, which may hold spaces and numbers; perf from JFR or macOS keeps
 * more. */
bool perf_read_header(const char *line, const char *end, struct perf_header *header)
{
    enum { LONGEST_NAME = 64 };
    for (struct word name = word_at(line, end), id; name.end < end && name.end - line <= LONGEST_NAME;
         name = id) {
        id = word_at(name.end, end);
        if (!is_made_of(id, "/-") || !read_after_id(id.end, end, header))
            continue;
        const char *slash = memchr(id.start, '/', (size_t)(id.end - id.start));
        double number = number_in((struct word){slash ? slash + 1 : id.start, id.end});
        header->thread = line;
        header->thread_length = (size_t)(name.end - line);
        header->thread_id = number < INT32_MAX ? (long)number : -1;
        return true;
    }
    return false;
}

static void add_frame(struct frame_table *table, frame_list *frames, const char *name, size_t length,
                      enum frame_type type)
{
    ARRAY_PUSH(*frames, frame_table_add(table, code_frame(name, length, type)));
}

/* perf-map-agent joins a method and those inlined into it with arrows. */
static void add_jitted(struct frame_table *table, frame_list *frames, struct text *symbol)
{
    for (char *part = symbol->data + symbol->length; part > symbol->data;) {
        do
            part--;
        while (part > symbol->data && !text_starts_with(part, "->"));
        struct text name = {0};
        text_put(&name, part > symbol->data ? part + strlen("->") : part);
        bool is_java = spelling_from_perf_map(&name);
        if (!is_java && part > symbol->data) {
            free(name.data);
            continue;
        }
        add_frame(table, frames, name.data, name.length,
                  !is_java              ? FRAME_NATIVE
                  : part > symbol->data ? FRAME_INLINED
                                        : FRAME_JAVA);
        free(name.data);
        *part = '\0';
    }
}

/* The file is in the last parentheses, and its own name may hold some. */
static const char *find_file(const char *symbol, const char *end)
{
    int depth = 0;
    for (const char *at = end - 1; end[-1] == ')' && at >= symbol; at--)
        if (!(depth += (*at == ')') - (*at == '(')))
            return at == symbol || at[-1] == ' ' ? at : end;
    return end;
}

bool perf_read_frames(const char *line, const char *end, struct frame_table *table, frame_list *frames)
{
    enum { ADDRESS_DIGITS = 16 };
    struct word address = word_at(line, end);
    const char *start = word_at(address.end, end).start;
    if (!is_made_of(address, "abcdef") || start == end || memchr(line, '\0', (size_t)(end - line)))
        return false;
    const char *open = find_file(start, end);
    struct text symbol = {0}, file = {0};
    text_add(&symbol, start, (size_t)(open - start) - (open > start && open < end));
    text_add(&file, open + (open < end), open < end ? (size_t)(end - open - 2) : 0);
    char *offset = strrchr(symbol.data, '+');
    if (offset && text_starts_with(offset, "+0x") &&
        is_made_of((struct word){offset + 3, symbol.data + symbol.length}, "abcdef"))
        text_truncate(&symbol, (size_t)(offset - symbol.data));
    const char *base = text_file_name(file.data);
    bool in_kernel =
        (address.end - address.start == ADDRESS_DIGITS && memcmp(address.start, "ffff", 4) == 0) ||
        strstr(base, "kernel.kallsyms") || text_starts_with(base, "vmlinux");
    bool is_jitted = (text_starts_with(base, "perf-") && text_ends_with(base, ".map")) ||
                     text_starts_with(base, "jitted-");
    if (!symbol.length || strcmp(symbol.data, "[unknown]") == 0) {
        text_truncate(&symbol, 0);
        text_printf(&symbol, *base == '[' ? "%s" : "[%s]", is_jitted || !*base ? "unknown" : base);
    }
    if (is_jitted)
        add_jitted(table, frames, &symbol);
    else if (!in_kernel && spelling_from_native_image(&symbol))
        add_frame(table, frames, symbol.data, symbol.length, FRAME_JAVA);
    else
        add_frame(table, frames, symbol.data, symbol.length, in_kernel ? FRAME_KERNEL : FRAME_NATIVE);
    free(symbol.data);
    free(file.data);
    return true;
}
