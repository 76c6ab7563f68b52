#include "parse/stacks/log_line.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/platform.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool holds_time_of_day(const char *start, const char *end)
{
    for (const char *at = start; (at = memchr(at, ':', (size_t)(end - at))); at++)
        if (at > start && end - at > 5 && is_digit(at[-1]) && is_digit(at[1]) && is_digit(at[2]) &&
            at[3] == ':' && is_digit(at[4]) && is_digit(at[5]))
            return true;
    return false;
}

static bool holds_level(const char *start, const char *end)
{
    static const char *const levels[] = {"INFO",   "WARN",  "WARNING", "ERROR", "DEBUG",  "TRACE",
                                         "SEVERE", "FATAL", "[info",   "[warn", "[debug", "[error"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        size_t length = strlen(levels[i]);
        const char *at = memmem(start, (size_t)(end - start), levels[i], length);
        if (at && (at == start || *at == '[' || !is_word(at[-1])) && at + length < end &&
            strchr(" ]:", at[length]))
            return true;
    }
    return false;
}

/* user=sa, but neither C++'s operator=(A) nor Ruby's name= nor a thread's id. */
static bool is_setting(const char *start, const char *end)
{
    const char *at = start;
    while (at < end && (is_word(*at) || *at == ' ' || *at == '.' || *at == '-'))
        at++;
    return at > start && end - at > 1 && *at == '=' && !strchr(" (=;", at[1]) &&
           !memmem(start, (size_t)(at - start), "operator", 8);
}

static bool holds_settings(const char *semicolon, const char *end)
{
    for (const char *at = semicolon; at; at = memchr(at + 1, ';', (size_t)(end - at - 1)))
        if (is_setting(at + 1, end))
            return true;
    return false;
}

/* A database's address, or any other with a user in it: amqp://sa:secret@host. */
static bool holds_login(const char *start, const char *end)
{
    const char *host = memmem(start, (size_t)(end - start), "://", strlen("://"));
    for (const char *at = host ? host + strlen("://") : end; at < end && *at != '/'; at++)
        if (*at == '@')
            return true;
    const char *driver = memmem(start, (size_t)(end - start), "jdbc:", strlen("jdbc:"));
    return driver && driver + strlen("jdbc:") < end && isalpha((unsigned char)driver[strlen("jdbc:")]);
}

/* Prose, an address or a setting: not the name of a function or of a thread. */
static bool could_open_log_line(const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    if (*start == '[' && end[-1] == ']' && !memchr(start, ']', length - 1))
        return false;
    const char *colon = memchr(start, ':', length);
    return memchr(start, ' ', length) || memchr(start, '=', length) ||
           (colon && colon + 1 < end && colon[1] != ':' && colon[1] != '.');
}

/* Every line of stacks comes through here, and nearly all leave at the first test. */
bool is_log_line(const char *start, const char *end)
{
    const char *semicolon = memchr(start, ';', (size_t)(end - start)), *first_end = semicolon;
    if (!semicolon && !(first_end = memrchr(start, ' ', (size_t)(end - start))))
        return false;
    if (first_end == start || !could_open_log_line(start, first_end))
        return false;
    if (start[0] == '{' && start[1] == '"') /* JSON */
        return true;
    /* A thread's name may hold anything, a semicolon too. */
    if (*start == '[' && memmem(start, (size_t)(end - start), " tid=", 5) &&
        memmem(start, (size_t)(end - start), "];", 2))
        return false;
    return holds_time_of_day(start, first_end) || holds_level(start, first_end) ||
           holds_login(start, first_end) || (semicolon && holds_settings(semicolon, end));
}

bool has_field_of_a_record(const char *start, const char *end)
{
    static const char *const fields[] = {
        "[12][0-9][0-9][0-9][-/][01][0-9][-/][0-3][0-9]*", "[0-3][0-9][./][0-3][0-9][./][12][0-9][0-9][0-9]*",
        "[12][0-9][0-9][0-9][01][0-9][0-3][0-9]*([0-9T])", "?([0-2])[0-9]:[0-5][0-9]:[0-5][0-9]*",
        "@(INFO|WARN|WARNING|ERROR|DEBUG|TRACE|SEVERE|FATAL)"};
    for (const char *at = start, *next; at < end; at = next + 1) {
        next = memchr(at, ';', (size_t)(end - at));
        next = next ? next : end;
        char field[32];
        snprintf(field, sizeof field, "%.*s", (int)(next - at), at);
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (wildcard_matches(fields[i], field))
                return true;
    }
    return false;
}

bool starts_with_setting(const char *start, const char *end)
{
    const char *at = start;
    while (at < end && (is_word(*at) || *at == '-'))
        at++;
    return is_setting(start, end) || (end - at > 1 && at[0] == ':' && at[1] == ' ');
}

bool starts_with_sentence(const char *start, const char *end)
{
    int spaces = 0;
    for (; start < end && *start != ';'; start++) {
        if (*start == '(' || *start == '<' || *start == '[')
            return false;
        spaces += *start == ' ';
    }
    return spaces >= 2;
}
