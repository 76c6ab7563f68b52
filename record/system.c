#include "record/system.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool read_whole(struct text *text, const char *format, ...)
{
    char path[PATH_MAX], block[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    text->length = 0;
    text_put(text, "");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    for (ssize_t length; (length = read(file, block, sizeof block)) > 0;)
        text_add(text, block, (size_t)length);
    close(file);
    return text->length;
}

bool write_setting(const char *folder, const char *name, const char *value)
{
    char *path = text_format("%s/%s", folder, name);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    free(path);
    if (file < 0)
        return false;
    bool written = write(file, value, strlen(value)) >= 0;
    close(file);
    return written;
}

double number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : -1;
}

static pid_list list_numbers(const char *path)
{
    pid_list numbers = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return numbers;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (isdigit((unsigned char)*entry->d_name))
            ARRAY_PUSH(numbers, (pid_t)strtol(entry->d_name, NULL, 10));
    closedir(folder);
    return numbers;
}

pid_list list_processes(void)
{
    return list_numbers("/proc");
}

pid_list list_threads(pid_t process)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    return list_numbers(path);
}

string_list list_open_files(pid_t process)
{
    char link[48], target[PATH_MAX];
    snprintf(link, sizeof link, "/proc/%d/fd", process);
    pid_list descriptors = list_numbers(link);
    string_list files = {0};
    ARRAY_EACH (descriptor, descriptors) {
        snprintf(link, sizeof link, "/proc/%d/fd/%d", process, *descriptor);
        ssize_t length = readlink(link, target, sizeof target);
        if (length > 0)
            ARRAY_PUSH(files, text_format("%.*s", (int)length, target));
    }
    free(descriptors.items);
    return files;
}

/* The file reads "ID (NAME) STATE PARENT ...", and a name may hold anything. */
static const char *read_from_state(struct text *text, pid_t process, pid_t thread)
{
    read_whole(text, "/proc/%d/task/%d/stat", process, thread);
    const char *name_end = strrchr(text->data, ')');
    return name_end ? name_end + 2 : "";
}

pid_t parent_of(pid_t process)
{
    struct text text = {0};
    const char *state = read_from_state(&text, process, process);
    pid_t parent = *state ? (pid_t)strtol(state + 1, NULL, 10) : -1;
    free(text.data);
    return parent;
}

char thread_state(pid_t process, pid_t thread)
{
    struct text text = {0};
    char state = *read_from_state(&text, process, thread);
    free(text.data);
    return state;
}

bool thread_awaits_another(pid_t process, pid_t thread)
{
    struct text call = {0};
    char number[21], deadline[19];
    read_whole(&call, "/proc/%d/task/%d/syscall", process, thread);
    bool awaits = sscanf(call.data, "%20s %*s %*s %*s %18s", number, deadline) == 2 &&
                  strtol(number, NULL, 10) == SYS_futex && strcmp(deadline, "0x0") == 0;
    free(call.data);
    return awaits;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)remove(path);
    return 0;
}

void remove_tree(const char *folder)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool copy_into(int out, const char *path)
{
    enum { MOST_AT_ONCE = 1 << 30 };
    int in = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t moved = 1;
    while (moved > 0)
        moved = sendfile(out, in, NULL, MOST_AT_ONCE);
    if (in >= 0)
        close(in);
    return moved == 0;
}
