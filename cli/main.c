#include <errno.h>

#include "base/platform.h"
#include "cli/command_line.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "parse/json_file.h"

static int print_version(void)
{
    puts("jflame " JFLAME_VERSION);
    return EXIT_DONE;
}

static int run_command(const struct command *command, char **arguments, struct error *err)
{
    struct command_line line;
    int status = command_line_parse(&line, command, arguments, err);
    if (status == 0 && line.settings.wants_help)
        help_write(stdout, (const struct command *[]){command, NULL});
    else if (status == 0)
        status = line.settings.wants_version ? print_version() : command->run(&line.settings, line.own, err);
    command_line_free(&line);
    return status;
}

static int dispatch(int count, char **arguments, struct error *err)
{
    static const char *const help_words[] = {"--help", "-h", "help"};
    if (count < 2) {
        help_write(stderr, commands);
        return EXIT_BAD_INPUT;
    }
    if (text_index_of(arguments[1], help_words, COUNT_OF(help_words)) >= 0) {
        help_write(stdout, commands);
        return EXIT_DONE;
    }
    if (strcmp(arguments[1], "--version") == 0)
        return print_version();
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp(arguments[1], (*command)->name) == 0)
            return run_command(*command, arguments + 2, err);
    return error_set(
        err,
        "%s is not a command; try `jflame render PROFILE`, `jflame diff BEFORE AFTER` or `jflame --help`",
        arguments[1]);
}

int main(int count, char **arguments)
{
    platform_prepare();
    json_require_memory();
    struct error err;
    int status = dispatch(count, arguments, &err);
    if (status >= 0 && (fflush(stdout) != 0 || ferror(stdout)))
        status = error_set(&err, "cannot write to standard output: %s", strerror(errno));
    if (status >= 0)
        return status;
    print_diagnostic(err.message);
    return EXIT_BAD_INPUT;
}
