#include "cli/command_line.h"

static int refuse_option(const struct command *command, const char *argument, struct error *err)
{
    for (const struct command *const *other = commands; *other; other++) {
        const struct option_row *row = option_find((*other)->own, argument);
        if (row || (row = option_find((*other)->shared, argument)))
            return error_set(err, "--%s is not an option of %s; `jflame %s --help` lists those that are",
                             row->name, command->name, command->name);
    }
    return error_set(err, "unknown option %.*s; `jflame %s --help` lists the options",
                     argument[1] == '-' ? (int)strcspn(argument, "=") : 2, argument, command->name);
}

/* `plain` is the list that takes the arguments that are not options. */
static int parse_option(struct command_line *line, char *const **next, argument_list **plain,
                        struct error *err)
{
    const struct option_row *own = option_find(line->command->own, **next),
                            *row = own ? own : option_find(line->command->shared, **next);
    if (!row)
        return refuse_option(line->command, **next, err);
    void *field = (char *)(own ? line->own : &line->settings) + row->field;
    if (row->type == &divider_type)
        *plain = &((struct divider *)field)->arguments;
    int status = option_read(row, field, next, err);
    ARRAY_PUSH(line->settings.given, row->name);
    ARRAY_PUSH(line->settings.given, **next);
    return status;
}

int command_line_parse(struct command_line *line, const struct command *command, char *const *arguments,
                       struct error *err)
{
    *line = (struct command_line){command, settings_default(), memory_zeroed(1, command->own_size)};
    argument_list *plain = &line->settings.arguments;
    bool options_ended = false;
    for (char *const *next = arguments; *next; next++) {
        if (options_ended || (*next)[0] != '-' || !(*next)[1])
            ARRAY_PUSH(*plain, *next);
        else if (strcmp(*next, "--") == 0)
            options_ended = true;
        else if (parse_option(line, &next, &plain, err) < 0)
            return -1;
    }
    settings_derive(&line->settings);
    return 0;
}

void command_line_free(struct command_line *line)
{
    options_release(line->command->shared, &line->settings);
    options_release(line->command->own, line->own);
    free(line->settings.arguments.items);
    free(line->settings.given.items);
    free(line->own);
}
