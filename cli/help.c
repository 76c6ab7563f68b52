#include "cli/help.h"

#include "cli/formats.h"

static void write_option(FILE *out, const struct option_row *row)
{
    enum { NAME_COLUMNS = 28 };
    int used =
        row->letter ? fprintf(out, "  -%c, --%s", row->letter, row->name) : fprintf(out, "  --%s", row->name);
    char *placeholder = option_placeholder(row);
    if (*placeholder)
        used += fprintf(out, " %s", placeholder);
    free(placeholder);
    if (used + 2 > NAME_COLUMNS) {
        fputc('\n', out);
        used = 0;
    }
    fprintf(out, "%*s%s\n", NAME_COLUMNS - used, "", row->help);
}

typedef ARRAY(const struct option_group *) group_list;

/* A new group goes after the one before it in `groups`, and the first at the end, so each command's order is
 * kept. */
static void add_groups(group_list *list, option_groups groups)
{
    for (size_t place = list->count; groups && *groups; groups++) {
        size_t at = 0;
        while (at < list->count && list->items[at] != *groups)
            at++;
        if (at == list->count) {
            ARRAY_PUSH(*list, NULL);
            for (; at > place; at--)
                list->items[at] = list->items[at - 1];
            list->items[at] = *groups;
        }
        place = at + 1;
    }
}

static void write_options(FILE *out, const struct command *const *chosen)
{
    group_list groups = {0};
    for (size_t i = 0; chosen[i]; i++)
        add_groups(&groups, chosen[i]->own);
    for (size_t i = 0; chosen[i]; i++)
        add_groups(&groups, chosen[i]->shared);
    const char *heading = "";
    ARRAY_EACH (group, groups) {
        if (strcmp(heading, (*group)->heading) != 0)
            fprintf(out, "\n%s:\n", (*group)->heading);
        heading = (*group)->heading;
        for (size_t i = 0; i < (*group)->count; i++)
            write_option(out, &(*group)->rows[i]);
    }
    free((void *)groups.items);
}

void help_write(FILE *out, const struct command *const *chosen)
{
    fputs("Examples:\n", out);
    for (size_t i = 0; chosen[i]; i++)
        fputs(chosen[i]->examples, out);
    fputs("\nUsage:\n", out);
    for (size_t i = 0; chosen[i]; i++)
        fprintf(out, "%s      %s\n", chosen[i]->usage, chosen[i]->summary);
    fputs("\nA profile is a file, a folder, a zip or tar, or - for standard input; zstd and gzip open as "
          "they are.\nOutput "
          "formats:",
          out);
    write_format_names(out);
    fputc('\n', out);
    write_options(out, chosen);
    fputs("\nExit status: 0 done, 1 a limit was exceeded, 2 bad usage or input, 3 a limit is in doubt.\n",
          out);
}
