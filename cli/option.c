#include "cli/option.h"

#include "base/text.h"

/* Options are spelled in full: an abbreviation would break a script once another option shared it. */
static bool is_named(const struct option_row *row, const char *argument)
{
    if (argument[1] != '-')
        return row->letter == argument[1];
    size_t length = strcspn(argument + 2, "=");
    return strlen(row->name) == length && memcmp(row->name, argument + 2, length) == 0;
}

const struct option_row *option_find(option_groups groups, const char *argument)
{
    for (; groups && *groups; groups++)
        for (size_t i = 0; i < (*groups)->count; i++)
            if (is_named(&(*groups)->rows[i], argument))
                return &(*groups)->rows[i];
    return NULL;
}

int option_read(const struct option_row *row, void *field, char *const **next, struct error *err)
{
    const char *argument = **next;
    bool is_long = argument[1] == '-';
    size_t length = is_long ? strcspn(argument, "=") : 2;
    const char *value = argument[length] ? argument + length + is_long : NULL;
    if (row->type->takes_no_value && value)
        return error_set(err, "%s: --%s takes no value", argument, row->name);
    if (!row->type->takes_no_value && !value && !(value = *++*next)) {
        char *placeholder = option_placeholder(row);
        error_set(err, "%s needs a value: %s", argument, placeholder);
        free(placeholder);
        return -1;
    }
    return row->type->read(row, field, value, err);
}

void options_release(option_groups groups, void *fields)
{
    for (; groups && *groups; groups++)
        for (const struct option_row *row = (*groups)->rows; row < (*groups)->rows + (*groups)->count; row++)
            if (row->type->release)
                row->type->release((char *)fields + row->field);
}

char *option_placeholder(const struct option_row *row)
{
    struct text text = {0};
    text_put(&text, row->placeholder ? row->placeholder : "");
    for (const struct choice *choice = row->choices; choice && choice->word; choice++)
        text_printf(&text, "%s%s", text.length ? "|" : "", choice->word);
    return text.data;
}
