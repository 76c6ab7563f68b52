#include "cli/settings.h"

#include "cli/commands.h"
#include "cli/limit_option.h"
#include "cli/options.h"
#include "render/picture/picture.h"

static const struct option_row *find_row(const char *name, size_t length, int letter)
{
    for (const struct option_row *row = option_rows; row < option_rows + option_row_count; row++)
        if (row->name && (letter ? row->letter == letter
                                 : strlen(row->name) == length && memcmp(row->name, name, length) == 0))
            return row;
    return NULL;
}

/* Options are spelled in full: an abbreviation would break a script once another option shared it. */
static int parse_option(struct settings *settings, int count, char **arguments, int *index, struct error *err)
{
    const char *argument = arguments[*index], *command = commands[settings->command].name;
    bool is_long = argument[1] == '-';
    size_t length = is_long ? strcspn(argument, "=") : 2;
    const struct option_row *row = find_row(argument + 2, length - 2, is_long ? '\0' : argument[1]);
    if (!row)
        return error_set(err, "unknown option %.*s; `jflame %s --help` lists the options", (int)length,
                         argument, command);
    if (!(row->commands >> settings->command & 1))
        return error_set(err, "--%s is not an option of %s; `jflame %s --help` lists those that are",
                         row->name, command, command);
    const char *value = argument[length] ? argument + length + is_long : NULL;
    if (value && !row->argument)
        return error_set(err, "%s: --%s takes no value", argument, row->name);
    if (row->argument && !value && *index + 1 == count)
        return error_set(err, "%s needs a value: %s", argument, row->argument);
    if (row->argument && !value)
        value = arguments[++*index];
    return row->apply(row, (char *)settings + row->field, value, err);
}

static void derive_options(struct settings *settings)
{
    settings->result.skips_start = settings->read.from.ms > 0;
    settings->build.stacks.skip = (size_t)settings->skip;
    struct picture_options *picture = &settings->picture;
    picture->title = settings->title;
    picture->subtitle = settings->subtitle;
    picture->theme = &themes[settings->theme < 0 ? THEME_LIGHT : settings->theme];
    picture->focused = settings->focus.count;
    picture->highlight = &settings->highlight;
    picture->least_width = settings->least_width.number;
    if (settings->least_width.is_percent)
        picture->least_width *= (picture->width - 2 * PICTURE_MARGIN) / 100;
}

int settings_parse(struct settings *settings, enum command command, int count, char **arguments,
                   struct error *err)
{
    *settings = (struct settings){
        .command = command,
        .theme = -1,
        .jobs = cores_usable(),
        .scale = 2,
        .least_width = {-1},
        .measures = {MEASURE_UNSTATED, UNIT_UNSTATED},

        .picture = {.width = PICTURE_WIDTH, .coloring = COLOR_DEFAULT},
    };
    bool options_ended = false;
    for (int i = 1; i < count; i++) {
        if (options_ended || arguments[i][0] != '-' || !arguments[i][1])
            ARRAY_PUSH(settings->paths[settings->has_vs], arguments[i]);
        else if (strcmp(arguments[i], "--") == 0)
            options_ended = true;
        else if (parse_option(settings, count, arguments, &i, err) < 0)
            return -1;
    }
    derive_options(settings);
    return 0;
}

void settings_free(struct settings *settings)
{
    pattern_list *lists[] = {&settings->focus,          &settings->highlight,      &settings->naming.renames,
                             &settings->naming.include, &settings->naming.exclude, &settings->naming.idle};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        pattern_list_free(lists[i]);
    string_list_free(&settings->naming.own_prefixes);
    limit_list_free(&settings->result.limits);
    free(settings->paths[BEFORE].items);
    free(settings->paths[AFTER].items);
    free(settings->outputs.items);
    free(settings->labels.items);
    free(settings->title);
    free(settings->subtitle);
}
