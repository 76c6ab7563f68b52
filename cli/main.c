#include <errno.h>

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/options.h"

static int print_version(void)
{
    puts("jflame " JFLAME_VERSION);
    return EXIT_DONE;
}

static int run_command(enum command command, int count, char **arguments, struct error *err)
{
    struct settings settings;
    int status = settings_parse(&settings, command, count, arguments, err);
    if (status == 0 && settings.wants_help)
        help_write(stdout, 1U << command);
    else if (status == 0)
        status = settings.wants_version ? print_version() : commands[command].run(&settings, err);
    settings_free(&settings);
    return status;
}

static int dispatch(int count, char **arguments, struct error *err)
{
    static const char *const help_words[] = {"--help", "-h", "help"};
    if (count < 2) {
        help_write(stderr, FOR_ALL);
        return EXIT_BAD_INPUT;
    }
    if (text_index_of(arguments[1], help_words, COUNT_OF(help_words)) >= 0) {
        help_write(stdout, FOR_ALL);
        return EXIT_DONE;
    }
    if (strcmp(arguments[1], "--version") == 0)
        return print_version();
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (strcmp(arguments[1], commands[command].name) == 0)
            return run_command(command, count - 1, arguments + 1, err);
    return error_set(
        err,
        "%s is not a command; try `jflame render PROFILE`, `jflame diff BEFORE AFTER` or `jflame --help`",
        arguments[1]);
}

int main(int count, char **arguments)
{
    memory_prepare();
    text_use_utf8();
    struct error err;
    int status = dispatch(count, arguments, &err);
    if (status >= 0 && (fflush(stdout) != 0 || ferror(stdout)))
        status = error_set(&err, "cannot write to standard output: %s", strerror(errno));
    if (status >= 0)
        return status;
    print_diagnostic(err.message);
    return EXIT_BAD_INPUT;
}
