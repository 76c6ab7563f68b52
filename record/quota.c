#include "record/quota.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "record/figures.h"

/* Microseconds; Kubernetes' period, and the kernel's default. */
enum { PERIOD = 100000 };

static bool lists(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; *at; at += strspn(at, ", \n")) {
        size_t item = strcspn(at, ", \n");
        if (item == length && memcmp(at, word, length) == 0)
            return true;
        at += item;
    }
    return false;
}

/* A new string: `path` within the mounted hierarchy; NULL if it is not mounted. */
static char *find_mounted(const char *path, bool is_v1)
{
    struct text mounts = {0};
    read_whole(&mounts, "/proc/self/mountinfo");
    char *rest, *found = NULL, root[1024], place[1024], type[32], options[256];
    for (char *line = strtok_r(mounts.data, "\n", &rest); line && !found;
         line = strtok_r(NULL, "\n", &rest)) {
        const char *dash = strstr(line, " - ");
        if (dash && sscanf(line, "%*s %*s %*s %1023s %1023s", root, place) == 2 &&
            sscanf(dash, " - %31s %*s %255s", type, options) == 2 && text_starts_with(path, root) &&
            (is_v1 ? strcmp(type, "cgroup") == 0 && lists(options, "cpu") : strcmp(type, "cgroup2") == 0))
            found = text_format("%s%s", place, root[1] || !path[1] ? path + strlen(root) : path);
    }
    free(mounts.data);
    return found;
}

/* A new string: the folder of the cgroup that governs the process's CPU; NULL if there is none. */
static char *cgroup_of(pid_t process)
{
    struct text groups = {0};
    read_whole(&groups, "/proc/%d/cgroup", process);
    char *rest, *found = NULL;
    for (char *line = strtok_r(groups.data, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':'), *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path)
            continue;
        *path++ = '\0';
        if (lists(controllers, "cpu") || (!*controllers && !found)) {
            free(found);
            found = find_mounted(path, *controllers);
        }
    }
    free(groups.data);
    return found;
}

static bool set_limit(const char *cgroup, double cpus)
{
    char v1[32], v2[64];
    snprintf(v1, sizeof v1, "%.0f", cpus * PERIOD);
    snprintf(v2, sizeof v2, "%s %d", v1, PERIOD);
    return write_setting(cgroup, "cpu.max", v2) ||
           (errno == ENOENT && write_setting(cgroup, "cpu.cfs_quota_us", v1));
}

static void ask_systemd(struct quota *quota)
{
    quota->property = text_format("--property=CPUQuota=%.0f%%", 100 * quota->cpus);
    const char *wrapper[] = {"systemd-run", geteuid() ? "--user" : "--system",
                             "--scope",     "--quiet",
                             "--collect",   quota->property,
                             "--",          NULL};
    _Static_assert(sizeof wrapper == sizeof quota->wrapper, "it ends with NULL");
    memcpy((void *)quota->wrapper, (const void *)wrapper, sizeof wrapper);
}

void quota_make(struct quota *quota, const struct site *site, double cpus)
{
    *quota = (struct quota){cpus};
    char *own = cgroup_of(getpid());
    char *made = own ? text_format("%s/%s-%u", own, text_file_name(site->folder), site->folders_made) : NULL;
    if (made)
        site_adopt(site, made); /* first, since jflame may be killed at any moment */
    if (!made) {
        quota->refusal = memory_copy_string("no CPU controller is mounted");
    } else if (mkdir(made, S_IRWXU) < 0) {
        quota->refusal = text_format("%s: %s", own, strerror(errno));
    } else if (!set_limit(made, cpus)) {
        quota->refusal = text_format("%s: %s", own,
                                     errno == ENOENT   ? "its children get no CPU controller"
                                     : errno == EINVAL ? "its own limit is lower"
                                                       : strerror(errno));
        rmdir(made);
    }
    if (quota->refusal) {
        ask_systemd(quota);
        free(made);
    } else {
        quota->cgroup = made;
    }
    free(own);
}

/* systemd accepts a quota that it has no controller for. */
static bool is_in_force(const struct quota *quota)
{
    static const double whole_percent = 0.01;
    struct text limit = {0};
    bool is_set = quota->cgroup && (read_whole(&limit, "%s/cpu.max", quota->cgroup) ||
                                    read_whole(&limit, "%s/cpu.cfs_quota_us", quota->cgroup));
    is_set = is_set && fabs(strtod(limit.data, NULL) / PERIOD - quota->cpus) < whole_percent;
    free(limit.data);
    return is_set;
}

int quota_apply(struct quota *quota, const struct job *job, struct error *err)
{
    char digits[DECIMAL_SIZE];
    if (quota->refusal)
        quota->cgroup = job->shell ? cgroup_of(job->shell) : NULL;
    else if (job->shell && !write_setting(quota->cgroup, "cgroup.procs", text_decimal(digits, job->shell, 0)))
        return error_set(err, "--cpu-limit: cannot move a process to %s: %s; run as root, or use --cpus",
                         quota->cgroup, strerror(errno));
    if (quota->refusal && !is_in_force(quota))
        return error_set(err,
                         "--cpu-limit needs a cgroup, and jflame is not allowed to make one (%s), nor did "
                         "systemd-run make one; run as root outside a container, or use --cpus",
                         quota->refusal);
    return 0;
}

void quota_take_figures(const struct quota *quota, json_t *facts)
{
    struct text counts = {0};
    read_whole(&counts, "%s/cpu.stat", quota->cgroup);
    figures_set(facts, FACT_PERIODS, number_after(counts.data, "nr_periods "));
    figures_set(facts, FACT_THROTTLED_PERIODS, number_after(counts.data, "nr_throttled "));
    figures_set(facts, FACT_THROTTLED_SECONDS,
                fmax(number_after(counts.data, "throttled_usec ") / 1e6,
                     number_after(counts.data, "throttled_time ") / 1e9));
    free(counts.data);
}

void quota_free(struct quota *quota)
{
    if (quota->cgroup && !quota->refusal)
        rmdir(quota->cgroup);
    free(quota->cgroup);
    free(quota->refusal);
    free(quota->property);
}
