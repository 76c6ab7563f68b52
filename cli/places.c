#include "cli/places.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool is_stdout(const char *path)
{
    struct stat target, out;
    return strcmp(path, "-") == 0 || (stat(path, &target) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
                                      target.st_dev == out.st_dev && target.st_ino == out.st_ino);
}

bool stdout_takes_color(void)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool is_stream(const char *path)
{
    struct stat status;
    return is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A new string that ends in a slash. A stream counts as being in the current folder. */
static char *absolute_folder(const char *path)
{
    char *copy = memory_copy_string(is_stream(path) ? "." : path), *resolved = realpath(dirname(copy), NULL);
    char *folder = text_format("%s/", resolved && resolved[1] ? resolved : "");
    free(copy);
    free(resolved);
    return folder;
}

char *link_between(const char *from, const char *to)
{
    char *source = absolute_folder(from), *target = absolute_folder(to);
    size_t common = 0;
    for (size_t at = 0; source[at] && source[at] == target[at]; at++)
        common = source[at] == '/' ? at + 1 : common;
    struct text link = {0};
    for (const char *slash = source + common; (slash = strchr(slash, '/')); slash++)
        text_put(&link, "../");
    char *path = text_format("%s%s", target + common, text_file_name(to));
    text_add_address(&link, path);
    free(path);
    free(source);
    free(target);
    return link.data;
}

int require_place(const char *path, const char *into, struct error *err)
{
    char *copy = memory_copy_string(path), *folder = dirname(copy);
    bool is_in_store =
        into && text_starts_with(into, folder) && (!into[strlen(folder)] || into[strlen(folder)] == '/');
    bool has_place = is_stdout(path) || is_stream(path) || is_in_store || access(folder, W_OK) == 0;
    int status =
        has_place ? 0
                  : error_set(err, "%s: cannot write it: %s; choose another with -o", path, strerror(errno));
    free(copy);
    return status;
}
