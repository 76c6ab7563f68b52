#include "parse/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/intern.h"
#include "base/text.h"
#include "parse/wrapping/archive.h"

/* strverscmp reads 09 as a fraction, which puts night-09 and night-010 out of order. */
static int compare_naturally(const char *a, const char *b)
{
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
            int order = a_digits != b_digits ? (a_digits > b_digits ? 1 : -1) : memcmp(a, b, a_digits);
            if (order)
                return order;
            a += a_digits;
            b += b_digits;
        } else if (*a++ != *b++) {
            return (unsigned char)a[-1] - (unsigned char)b[-1];
        }
    }
    return (unsigned char)*a - (unsigned char)*b;
}

/* By stem, or v1.10.1.collapsed would come before v1.10.collapsed. */
static int compare_paths(const void *left, const void *right)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    char *a_stem = paths_stem(a), *b_stem = paths_stem(b);
    int order = compare_naturally(a_stem, b_stem);
    free(a_stem);
    free(b_stem);
    return order ? order : strcmp(a, b);
}

int paths_list_folder(const char *folder, string_list *entries, struct error *err)
{
    DIR *directory = opendir(folder);
    if (!directory)
        return error_set(err, "%s: cannot list the folder: %s; check the path and its permissions", folder,
                         strerror(errno));
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ARRAY_PUSH(*entries,
                       text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", entry->d_name));
    closedir(directory);
    ARRAY_SORT(*entries, compare_paths);
    return 0;
}

/* In the order of a walk through the same folders on disk. */
static int compare_members(const void *left, const void *right)
{
    const char *a = ((const struct input_file *)left)->path, *b = ((const struct input_file *)right)->path;
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        shared = a[i] == '/' ? i + 1 : shared;
    char *a_entry = memory_require(strndup(a + shared, strcspn(a + shared, "/")));
    char *b_entry = memory_require(strndup(b + shared, strcspn(b + shared, "/")));
    int order = compare_paths(&a_entry, &b_entry);
    free(a_entry);
    free(b_entry);
    return order ? order : strcmp(a, b);
}

/* Whether the archive was unpacked beside itself, or into a folder of its name, and left there. */
static bool lies_unpacked(const char *archive, const struct input_file *member)
{
    char *stem = paths_stem(archive);
    const char *folders[] = {".", stem};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = text_format("%.*s/%s%s", (int)(strrchr(archive, '/') - archive), archive, folders[i],
                                 member->path + strlen(archive));
        struct stat status;
        found |= stat(path, &status) == 0 && (size_t)status.st_size == member->size;
        free(path);
    }
    free(stem);
    return found;
}

static int add_members(const char *archive, bool in_folder, input_files *files, struct error *err)
{
    input_files members = {0};
    int status = archive_list(archive, &members, err);
    if (status == 0)
        ARRAY_SORT(members, compare_members);
    ARRAY_EACH (member, members) {
        if (status < 0 || (in_folder && lies_unpacked(archive, member)))
            continue;
        member->named = !member->size && paths_named_like_profile(member->path);
        member->in_folder = true;
        ARRAY_PUSH(*files, *member);
        *member = (struct input_file){0};
    }
    input_files_free(&members);
    return status;
}

/* A link must neither loop nor make one run count twice. */
static bool first_visit(struct intern *visited, const struct stat *status)
{
    uint64_t identity[] = {status->st_dev, status->st_ino};
    size_t before = visited->strings.count;
    return intern_add(visited, (const char *)identity, sizeof identity) == before;
}

static int visit(const char *path, struct intern *visited, string_list *pending, input_files *files,
                 struct error *err)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return error_set(err, "%s: cannot open it: %s; mend or remove the link", path, strerror(errno));
    if (!first_visit(visited, &status))
        return 0;
    if (S_ISREG(status.st_mode) && named_like_archive(path))
        return add_members(path, true, files, err);
    if (S_ISREG(status.st_mode))
        ARRAY_PUSH(*files, (struct input_file){memory_copy_string(path),
                                               !status.st_size && paths_named_like_profile(path), true});
    if (!S_ISDIR(status.st_mode))
        return 0;
    string_list entries = {0};
    int result = paths_list_folder(path, &entries, err);
    while (entries.count)
        ARRAY_PUSH(*pending, entries.items[--entries.count]);
    string_list_free(&entries);
    return result;
}

int paths_expand(const char *path, input_files *files, struct error *err)
{
    struct stat status;
    bool exists = strcmp(path, "-") != 0 && stat(path, &status) == 0;
    if (exists && S_ISREG(status.st_mode) && !paths_named_like_profile(path) && is_archive(path))
        return add_members(path, false, files, err);
    if (!exists || !S_ISDIR(status.st_mode)) {
        ARRAY_PUSH(*files, (struct input_file){memory_copy_string(path), true});
        return 0;
    }
    struct intern visited;
    intern_init(&visited);
    string_list pending = {0};
    int result = visit(path, &visited, &pending, files, err);
    while (result == 0 && pending.count) {
        char *next = pending.items[--pending.count];
        result = visit(next, &visited, &pending, files, err);
        free(next);
    }
    string_list_free(&pending);
    intern_free(&visited);
    return result;
}

bool paths_named_like_profile(const char *path)
{
    static const char *const extensions[] = {".collapsed", ".folded", ".jfr"}, *const compressions[] = {
                                                                                   "", ".zst", ".gz"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        for (const char *at = path; (at = strstr(at, extensions[i])); at++)
            if (text_index_of(at + strlen(extensions[i]), compressions, COUNT_OF(compressions)) >= 0)
                return true;
    return false;
}

char *paths_stem(const char *path)
{
    static const char *const extensions[] = {".zst", ".gz",    ".xz",   ".bz2",  ".zip",        ".tgz",
                                             ".txz", ".tbz2",  ".tzst", ".tar",  ".collapsed",  ".folded",
                                             ".txt", ".jfr",   ".html", ".json", ".speedscope", ".svg",
                                             ".pb",  ".pprof", ".otlp"};
    if (strcmp(path, "-") == 0)
        return memory_copy_string("stdin");
    struct text stem = {0};
    char *resolved = text_ends_with(path, ".") || text_ends_with(path, "./") ? realpath(path, NULL) : NULL;
    text_put(&stem, resolved ? resolved : path);
    free(resolved);
    while (stem.length > 1 && text_ends_with(stem.data, "/"))
        text_truncate(&stem, stem.length - 1);
    const char *slash = strrchr(stem.data, '/');
    size_t start = slash && slash[1] ? (size_t)(slash + 1 - stem.data) : 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(stem.data, extensions[i]) && stem.length - start > strlen(extensions[i]))
            text_truncate(&stem, stem.length - strlen(extensions[i]));
    memmove(stem.data, stem.data + start, stem.length - start + 1);
    return stem.data;
}
