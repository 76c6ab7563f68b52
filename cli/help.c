#include "cli/help.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/outputs.h"

static void write_option(FILE *out, const struct option_row *row)
{
    enum { NAME_COLUMNS = 28 };
    int used =
        row->letter ? fprintf(out, "  -%c, --%s", row->letter, row->name) : fprintf(out, "  --%s", row->name);
    if (row->argument)
        used += fprintf(out, " %s", row->argument);
    if (used + 2 > NAME_COLUMNS) {
        fputc('\n', out);
        used = 0;
    }
    fprintf(out, "%*s%s\n", NAME_COLUMNS - used, "", row->help);
}

void help_write(FILE *out, unsigned chosen)
{
    fputs("Examples:\n", out);
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        fputs(chosen >> command & 1 ? commands[command].examples : "", out);
    fputs("\nUsage:\n", out);
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (chosen >> command & 1)
            fprintf(out, "%s      %s\n", commands[command].usage, commands[command].summary);
    fputs("\nA profile is a file, a folder, or - for standard input; zstd and gzip open as they are.\nOutput "
          "formats:",
          out);
    write_format_names(out);
    fputc('\n', out);
    const char *heading = NULL;
    for (const struct option_row *row = option_rows; row < option_rows + option_row_count; row++) {
        if (!row->name) {
            heading = row->help;
        } else if (row->commands & chosen) {
            if (heading)
                fprintf(out, "\n%s:\n", heading);
            heading = NULL;
            write_option(out, row);
        }
    }
    fputs("\nExit status: 0 done, 1 a limit was exceeded, 2 bad usage or input.\n", out);
}
