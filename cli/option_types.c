#include "cli/option_types.h"

#include <math.h>

int option_refuse(const struct option_row *row, const char *value, const char *expected, struct error *err)
{
    return error_set(err, "--%s %s: expected %s", row->name, value, expected);
}

static int read_flag(const struct option_row *row, void *field, const char *value, struct error *err)
{
    *(bool *)field = true;
    return 0;
}

const struct option_type flag_type = {read_flag, .takes_no_value = true};

static int read_divider(const struct option_row *row, void *field, const char *value, struct error *err)
{
    ((struct divider *)field)->given = true;
    return 0;
}

static void release_divider(void *field)
{
    free(((struct divider *)field)->arguments.items);
}

const struct option_type divider_type = {read_divider, release_divider, .takes_no_value = true};

static int read_argument(const struct option_row *row, void *field, const char *value, struct error *err)
{
    *(const char **)field = value;
    return 0;
}

const struct option_type argument_type = {read_argument};

static int read_arguments(const struct option_row *row, void *field, const char *value, struct error *err)
{
    ARRAY_PUSH(*(argument_list *)field, value);
    return 0;
}

static void release_arguments(void *field)
{
    free(((argument_list *)field)->items);
}

const struct option_type arguments_type = {read_arguments, release_arguments};

static int read_text(const struct option_row *row, void *field, const char *value, struct error *err)
{
    struct text text = {0};
    text_add_printable(&text, value, strlen(value));
    free(*(char **)field);
    *(char **)field = text.data;
    return 0;
}

static void release_text(void *field)
{
    free(*(char **)field);
}

const struct option_type text_type = {read_text, release_text};

static int parse_number(const struct option_row *row, const char *value, bool must_be_whole, double *number,
                        struct error *err)
{
    char *rest;
    *number = strtod(value, &rest);
    if (rest == value || *rest || !(*number >= row->least && *number <= row->most) ||
        (must_be_whole && *number != floor(*number)))
        return error_set(err, "--%s %s: expected a %snumber from %g to %g", row->name, value,
                         must_be_whole ? "whole " : "", row->least, row->most);
    return 0;
}

static int read_whole(const struct option_row *row, void *field, const char *value, struct error *err)
{
    double number;
    if (parse_number(row, value, true, &number, err) < 0)
        return -1;
    *(int *)field = (int)number;
    return 0;
}

const struct option_type whole_type = {read_whole};

static int read_number(const struct option_row *row, void *field, const char *value, struct error *err)
{
    return parse_number(row, value, false, field, err);
}

const struct option_type number_type = {read_number};

static int read_choice(const struct option_row *row, void *field, const char *value, struct error *err)
{
    for (const struct choice *choice = row->choices; choice->word; choice++) {
        if (strcmp(choice->word, value) == 0) {
            *(int *)field = choice->value;
            return 0;
        }
    }
    char *words = option_placeholder(row);
    option_refuse(row, value, words, err);
    free(words);
    return -1;
}

const struct option_type choice_type = {read_choice};

int option_add_pattern(pattern_list *list, struct pattern *pattern)
{
    if (pattern)
        ARRAY_PUSH(*list, pattern);
    return pattern ? 0 : -1;
}

static int read_pattern(const struct option_row *row, void *field, const char *value, struct error *err)
{
    return option_add_pattern(field, pattern_compile(value, err));
}

void option_release_patterns(void *field)
{
    pattern_list_free(field);
}

const struct option_type patterns_type = {read_pattern, option_release_patterns};
