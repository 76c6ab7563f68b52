#include "record/figures.h"

#include <math.h>
#include <sys/stat.h>
#include <time.h>

#include "base/platform.h"
#include "jvm/threads.h"

void figures_set(json_t *facts, enum fact fact, double value)
{
    if (value >= 0)
        json_object_set_new(facts, fact_terms[fact].key, json_real(round(value * 1e6) / 1e6));
}

json_t *figures_stamp_of(const char *path)
{
    struct stat status;
    return stat(path, &status) < 0
               ? NULL
               : json_pack("[II]", (json_int_t)status.st_size, (json_int_t)status.st_mtime);
}

/* The layout is that of HotSpot's perfMemory.hpp, in the machine's byte order. */
struct counters_header {
    unsigned char magic[4], byte_order, major, minor, accessible;
    int32_t used, overflow;
    int64_t modified;
    int32_t first_entry, entries;
};

struct counter_header {
    int32_t length, name, vector_length;
    unsigned char type, flags, units, variability;
    int32_t data;
};

/* Of the numbers whose names match a shell pattern; -1 if there is none. */
static double sum_counters(const struct text *file, const char *pattern)
{
    struct counters_header header;
    struct counter_header counter;
    int64_t value;
    if (file->length < sizeof header || memcmp(file->data, "\xca\xfe\xc0\xc0", sizeof header.magic) != 0)
        return -1;
    memcpy(&header, file->data, sizeof header);
    double sum = -1;
    for (size_t at = (uint32_t)header.first_entry;
         header.entries-- > 0 && at + sizeof counter <= file->length; at += (uint32_t)counter.length) {
        memcpy(&counter, file->data + at, sizeof counter);
        size_t name = at + (uint32_t)counter.name, data = at + (uint32_t)counter.data;
        if (counter.type != 'J' || name >= file->length || data + sizeof value > file->length ||
            !wildcard_matches(pattern, file->data + name))
            continue;
        memcpy(&value, file->data + data, sizeof value);
        sum = fmax(sum, 0) + (double)value;
    }
    return sum;
}

static struct text read_counters(const struct member *jvm)
{
    struct text file = {0};
    read_whole(&file, "/proc/self/fd/%d", jvm->counters);
    return file;
}

double figures_begin_ms(const struct member *jvm)
{
    struct text file = read_counters(jvm);
    double begin = sum_counters(&file, "sun.rt.createVmBeginTime");
    free(file.data);
    return begin;
}

static void take_counters(const struct member *jvm, json_t *facts)
{
    static const struct {
        enum fact fact;
        const char *pattern;
    } counts[] = {
        {FACT_CLASSES_LOADED, "java.cls.@(loaded|sharedLoaded)Classes"},
        {FACT_CLASSES_FROM_CDS, "java.cls.sharedLoadedClasses"},
        {FACT_COMPILATION_COUNT, "sun.ci.totalCompiles"},
        /* The third collector is the pauses within a concurrent collection. */
        {FACT_GC_COUNT, "sun.gc.collector.[01].invocations"},
    };
    struct text file = read_counters(jvm);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        figures_set(facts, counts[i].fact, sum_counters(&file, counts[i].pattern));
    double ticks_a_second = sum_counters(&file, "sun.os.hrt.frequency");
    if (ticks_a_second > 0)
        figures_set(facts, FACT_GC_PAUSE_MS,
                    1000 * sum_counters(&file, "sun.gc.collector.*.time") / ticks_a_second);
    free(file.data);
}

static void take_threads(const struct member *jvm, json_t *facts, json_t *rows)
{
    pid_list threads = list_threads(jvm->id);
    struct text name = {0}, times = {0}, printable = {0};
    double by_role[ROLE_COUNT] = {0};
    ARRAY_EACH (thread, threads) {
        if (!read_whole(&name, "/proc/%d/task/%d/comm", jvm->id, *thread) ||
            !read_whole(&times, "/proc/%d/task/%d/schedstat", jvm->id, *thread))
            continue;
        char *rest;
        double cpu = strtod(times.data, &rest) / 1e9, queued = strtod(rest, NULL) / 1e9;
        text_set_printable(&printable, name.data, name.length - 1);
        bool is_main = *thread == jvm->main_thread;
        json_array_append_new(rows, json_pack("{ss sf sf}", "name", is_main ? "main" : printable.data,
                                              "cpu_seconds", cpu, "queued_seconds", queued));
        by_role[thread_identify(printable.data, 0).role] += cpu;
        if (is_main) {
            figures_set(facts, FACT_MAIN_CPU_SECONDS, cpu);
            figures_set(facts, FACT_MAIN_QUEUED_SECONDS, queued);
        }
    }
    double jit = 0;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        jit += role_is_compiler(role) ? by_role[role] : 0;
    if (json_array_size(rows))
        figures_set(facts, FACT_JIT_CPU_SECONDS, jit);
    free(name.data);
    free(times.data);
    free(printable.data);
    free(threads.items);
}

json_t *figures_open_jars(const struct member *jvm)
{
    string_list files = list_open_files(jvm->id);
    json_t *jars = memory_require(json_object());
    ARRAY_EACH (file, files)
        if (text_ends_with(*file, ".jar"))
            json_object_set_new(jars, *file, figures_stamp_of(*file));
    string_list_free(&files);
    return jars;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void figures_take(const struct member *jvm, const struct job *job, json_t *facts, json_t *threads)
{
    enum { KIBIBYTE = 1024 };
    take_counters(jvm, facts);
    if (jvm->handle < 0) {
        figures_set(facts, FACT_CPU_SECONDS,
                    seconds_of(job->usage.ru_utime) + seconds_of(job->usage.ru_stime));
        figures_set(facts, FACT_RESIDENT_BYTES, (double)job->usage.ru_maxrss * KIBIBYTE);
        return;
    }
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(jvm->id, &clock) == 0 && clock_gettime(clock, &used) == 0)
        figures_set(facts, FACT_CPU_SECONDS, (double)used.tv_sec + (double)used.tv_nsec / 1e9);
    struct text status = {0};
    read_whole(&status, "/proc/%d/status", jvm->id);
    figures_set(facts, FACT_RESIDENT_BYTES, number_after(status.data, "\nVmRSS:") * KIBIBYTE);
    free(status.data);
    take_threads(jvm, facts, threads);
}
