#include "record/family.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/pidfd.h>
#include <unistd.h>

#include "jvm/threads.h"

/* HotSpot makes its counters' file in its first moments, or never. */
static const double counters_appear_ms = 1000;

static struct member *find_living(const struct family *family, pid_t id)
{
    ARRAY_EACH (member, family->members)
        if (member->id == id && member->handle >= 0)
            return member;
    return NULL;
}

enum kinship { KIN_UNKNOWN, KIN_STRANGER, KIN_MEMBER };

/* Unknown if an ancestor ends during the climb. */
static enum kinship kinship_of(const struct family *family, pid_t id)
{
    do
        id = parent_of(id);
    while (id > 0 && id != family->keeper);
    return id < 0 ? KIN_UNKNOWN : id ? KIN_MEMBER : KIN_STRANGER;
}

static void admit(struct family *family, pid_t id)
{
    int handle = pidfd_open(id, 0);
    if (handle >= 0 && kinship_of(family, id) == KIN_MEMBER)
        ARRAY_PUSH(family->members, (struct member){id, parent_of(id), handle, now_ms(), .counters = -1});
    else if (handle >= 0)
        close(handle);
}

static void admit_newcomers(struct family *family)
{
    pid_list processes = list_processes(), known = family->strangers;
    size_t strangers = 0, next = 0;
    ARRAY_EACH (id, processes) {
        while (next < known.count && known.items[next] < *id)
            next++;
        enum kinship kinship = next < known.count && known.items[next] == *id ? KIN_STRANGER
                               : find_living(family, *id)                     ? KIN_UNKNOWN
                                                                              : kinship_of(family, *id);
        if (kinship == KIN_MEMBER && thread_state(*id, *id) != 'Z')
            admit(family, *id);
        if (kinship == KIN_STRANGER)
            processes.items[strangers++] = *id;
    }
    processes.count = strangers;
    free(known.items);
    family->strangers = processes;
}

static bool command_matches(const pattern_list *patterns, pid_t id)
{
    struct text line = {0};
    read_whole(&line, "/proc/%d/cmdline", id);
    for (size_t i = 0; i < line.length; i++)
        if (!line.data[i])
            line.data[i] = ' ';
    char *printable = text_printable(line.data);
    bool matches = pattern_list_finds(patterns, printable);
    free(printable);
    free(line.data);
    return matches;
}

/* The launcher runs `main` on the first thread that it makes. A program that embeds a JVM may use its own. */
static pid_t find_main_thread(pid_t id)
{
    pid_list threads = list_threads(id);
    struct text process = {0}, thread = {0};
    pid_t found = 0;
    if (threads.count > 2 && read_whole(&process, "/proc/%d/comm", id) &&
        read_whole(&thread, "/proc/%d/task/%d/comm", id, threads.items[1]))
        found = strcmp(thread.data, process.data) == 0 || strcmp(thread.data, "main\n") == 0
                    ? threads.items[1]
                    : id;
    free(process.data);
    free(thread.data);
    free(threads.items);
    return found;
}

static void inspect(const struct family *family, struct member *member)
{
    if (member->is_jvm && !member->main_thread)
        member->main_thread = find_main_thread(member->id);
    if (member->is_jvm && (member->counters >= 0 || now_ms() - member->first_seen_ms > counters_appear_ms))
        return;
    struct text maps = {0};
    read_whole(&maps, "/proc/%d/maps", member->id);
    if (!member->is_jvm && strstr(maps.data, "/libjvm.so")) {
        member->is_jvm = true;
        member->first_seen_ms = now_ms();
        member->is_named = command_matches(family->jvm_patterns, member->id);
    }
    char *counters = strstr(maps.data, "/tmp/hsperfdata_");
    if (counters && member->is_jvm) {
        counters[strcspn(counters, "\n")] = '\0';
        member->counters = open(counters, O_RDONLY | O_CLOEXEC);
    }
    free(maps.data);
}

static bool has_ended(const struct member *member)
{
    return member->handle < 0 || poll(&(struct pollfd){member->handle, POLLIN}, 1, 0) > 0;
}

void family_refresh(struct family *family)
{
    ARRAY_EACH (member, family->members) {
        if (member->handle >= 0 && has_ended(member)) {
            close(member->handle);
            member->handle = -1;
        }
    }
    admit_newcomers(family);
    ARRAY_EACH (member, family->members) {
        if (member->handle >= 0) {
            inspect(family, member);
            member->last_seen_ms = now_ms();
        }
    }
}

void family_free(struct family *family)
{
    ARRAY_EACH (member, family->members) {
        if (member->handle >= 0)
            close(member->handle);
        if (member->counters >= 0)
            close(member->counters);
    }
    free(family->members.items);
    free(family->strangers.items);
}

void member_signal(const struct member *member, int signal)
{
    if (member->handle >= 0)
        pidfd_send_signal(member->handle, signal, NULL, 0);
}

void family_signal(const struct family *family, int signal)
{
    ARRAY_EACH (member, family->members)
        member_signal(member, signal);
}

/*
 * A signal to a process goes to its first thread, which in a JVM sleeps. Until that got a CPU, the others
 * would run on into the next side's turn, so each is told by itself.
 */
static void stop_threads(const struct member *jvm)
{
    enum { MOST_LOOKS = 20, LOOK_MICROSECONDS = 100 };
    pid_list threads = list_threads(jvm->id);
    ARRAY_EACH (thread, threads)
        tgkill(jvm->id, *thread, SIGSTOP);
    free(threads.items);
    for (int look = 0; look < MOST_LOOKS && thread_state(jvm->id, jvm->main_thread) == 'R'; look++)
        usleep(LOOK_MICROSECONDS);
}

void family_stop(struct family *family)
{
    ARRAY_EACH (member, family->members)
        if (member->main_thread && !has_ended(member))
            stop_threads(member);
    size_t known;
    do {
        known = family->members.count;
        family_signal(family, SIGSTOP);
        family_refresh(family);
    } while (family->members.count > known);
}

const struct member *family_youngest_jvm(const struct family *family)
{
    const struct member *youngest = NULL;
    ARRAY_EACH (member, family->members)
        if (member->is_jvm && member->handle >= 0)
            youngest = member;
    return youngest;
}

static bool app_thread_runs(pid_t id)
{
    pid_list threads = list_threads(id);
    struct text name = {0};
    bool runs = false;
    for (size_t i = threads.count; i-- > 0 && !runs;) {
        if (thread_state(id, threads.items[i]) != 'R' ||
            !read_whole(&name, "/proc/%d/task/%d/comm", id, threads.items[i]))
            continue;
        text_truncate(&name, name.length - 1);
        runs = thread_identify(name.data, 0).role <= ROLE_APP;
    }
    free(name.data);
    free(threads.items);
    return runs;
}

bool member_computes(const struct member *jvm)
{
    return jvm->main_thread &&
           (thread_state(jvm->id, jvm->main_thread) == 'R' ||
            (thread_awaits_another(jvm->id, jvm->main_thread) && app_thread_runs(jvm->id)));
}

static bool holds_socket(pid_t id, const char *inode)
{
    string_list files = list_open_files(id);
    char *socket = text_format("socket:[%s]", inode);
    bool holds = text_index_of(socket, (const char *const *)files.items, files.count) >= 0;
    free(socket);
    string_list_free(&files);
    return holds;
}

/* On this port, or on any if it is 0. */
static bool listens(pid_t id, int port)
{
    static const char *const tables[] = {"tcp", "tcp6"};
    struct text table = {0};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        read_whole(&table, "/proc/%d/net/%s", id, tables[i]);
        char *rest, local[5], inode[21];
        for (char *line = strtok_r(table.data, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            if (sscanf(line, "%*s %*[^:]:%4s %*s 0A %*s %*s %*s %*s %*s %20s", local, inode) == 2 &&
                (!port || strtol(local, NULL, 16) == port))
                found = found || holds_socket(id, inode);
    }
    free(table.data);
    return found;
}

/* As Maven is. A parent comes before its child in the list, so one pass climbs. */
static bool launched_a_jvm(const struct family *family, const struct member *launcher)
{
    ARRAY_EACH (jvm, family->members) {
        if (!jvm->is_jvm || (jvm->handle >= 0) != (launcher->handle >= 0))
            continue;
        pid_t ancestor = jvm->parent;
        for (const struct member *older = jvm; older > launcher; older--)
            ancestor = older->id == ancestor ? older->parent : ancestor;
        if (jvm > launcher && ancestor == launcher->id)
            return true;
    }
    return false;
}

/* Each sign outweighs all that follow it. */
static int rank_jvm(const struct family *family, const struct member *jvm, int port)
{
    bool runs = jvm->handle >= 0;
    bool signs[] = {jvm->is_named, runs, runs && listens(jvm->id, port), !launched_a_jvm(family, jvm)};
    int rank = 0;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        rank = 2 * rank + signs[i];
    return rank;
}

static double lifetime_ms(const struct member *member)
{
    return member->last_seen_ms - member->first_seen_ms;
}

const struct member *family_choose_jvm(const struct family *family, int port)
{
    const struct member *chosen = NULL;
    ARRAY_EACH (jvm, family->members) {
        if (!jvm->is_jvm)
            continue;
        int lead = chosen ? rank_jvm(family, jvm, port) - rank_jvm(family, chosen, port) : 1;
        if (lead > 0 || (!lead && (jvm->handle >= 0 || lifetime_ms(jvm) > lifetime_ms(chosen))))
            chosen = jvm;
    }
    return chosen;
}
