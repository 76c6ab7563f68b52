#include "record/recorder.h"

#include <errno.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

#define LIBRARY "libasyncProfiler.so"

/* A finer interval costs the start more than it tells. */
enum { FINEST_MS = 4, JDK_PERIOD_MS = 5 };

/* The default of 64 frames cuts the callers from a framework's stacks. */
#define STACK_DEPTH "stackdepth=2048"

/* Which jar each class came from, and the collector, heap and CPUs. JDK 8 lacks -Xlog, and must pass over it.
 */
#define CLASS_LOG \
    " -XX:+IgnoreUnrecognizedVMOptions " \
    "-Xlog:class+load,gc,gc+init:file=%s/classes-pid-%%p-.log:uptime,tags:filecount=0"

#define SETTING(name, value) "<setting name=\"" name "\">" value "</setting>"
#define WAIT SETTING("stackTrace", "true") SETTING("threshold", "1 ms")

/*
 * Only what jflame reads; in particular not the environment. The properties and flags are on the command line
 * anyway, and tell which of its words are only parts of their values.
 */
static const struct {
    const char *events, *settings; /* the latter may print the period */
} jdk_events[] = {
    {"ExecutionSample NativeMethodSample", SETTING("period", "%ld ms")},
    {"ThreadSleep ThreadPark JavaMonitorEnter JavaMonitorWait", WAIT},
    {"SocketRead SocketWrite FileRead FileWrite FileForce", WAIT SETTING("throttle", "off")},
    {"ThreadStart Shutdown", SETTING("stackTrace", "true")},
    {"ThreadEnd VirtualThreadStart VirtualThreadEnd ActiveSetting CodeCacheFull", ""},
    {"Deoptimization", SETTING("stackTrace", "false")},
    {"GarbageCollection GCPhasePause Compilation", SETTING("threshold", "0 ms")},
    {"JVMInformation GCConfiguration GCHeapConfiguration CompilerConfiguration ContainerConfiguration "
     "CPUInformation IntFlag StringFlag InitialSystemProperty",
     SETTING("period", "beginChunk")},
};

static int write_jdk_settings(const char *path, long period_ms, struct error *err)
{
    FILE *out = fopen(path, "wxe");
    if (!out)
        return error_set(err, "%s: cannot write it: %s", path, strerror(errno));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration version=\"2.0\">\n", out);
    for (size_t i = 0; i < COUNT_OF(jdk_events); i++) {
        for (const char *name = jdk_events[i].events; *name; name += strspn(name, " ")) {
            int length = (int)strcspn(name, " ");
            fprintf(out, "<event name=\"jdk.%.*s\">" SETTING("enabled", "true"), length, name);
            fprintf(out, jdk_events[i].settings, period_ms);
            fputs("</event>\n", out);
            name += length;
        }
    }
    fputs("</configuration>\n", out);
    return fclose(out) == 0 ? 0 : error_set(err, "%s: cannot write it: %s", path, strerror(errno));
}

/* A new string: the library at that path, or in the installation there; NULL if there is none. */
static char *library_at(const char *place)
{
    static const char *const endings[] = {"", "/" LIBRARY, "/lib/" LIBRARY};
    char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(endings) && !found; i++) {
        char *path = text_format("%s%s", place, endings[i]);
        struct stat status;
        found = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
        free(path);
    }
    return found;
}

/* Beside an `asprof` on the PATH, or in the usual places. */
static char *find_installed(void)
{
    static const char *const places[] = {"/opt/async-profiler", "/usr/local", "/usr"};
    char *found = NULL, *rest, *folders = memory_copy_string(getenv("PATH") ? getenv("PATH") : "");
    for (char *folder = strtok_r(folders, ":", &rest); folder && !found;
         folder = strtok_r(NULL, ":", &rest)) {
        char *link = text_format("%s/asprof", folder), *program = realpath(link, NULL);
        if (program && text_ends_with(program, "/bin/asprof")) {
            program[strlen(program) - strlen("/bin/asprof")] = '\0';
            found = library_at(program);
        }
        free(program);
        free(link);
    }
    free(folders);
    for (size_t i = 0; i < COUNT_OF(places) && !found; i++)
        found = library_at(places[i]);
    return found;
}

/* A CPU timer fires at most once a tick of the kernel, which is what its coarse clock counts. */
static long finest_true_ms(void)
{
    struct timespec tick;
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    long tick_ms = (tick.tv_nsec + 999999) / 1000000;
    return tick_ms > FINEST_MS ? tick_ms : FINEST_MS;
}

int recorder_choose(struct recorder *recorder, struct recorder_choice choice, const struct site *site,
                    struct error *err)
{
    *recorder = (struct recorder){0};
    const char *named = choice.profiler ? choice.profiler : getenv("ASYNC_PROFILER");
    bool is_named = named && *named, wants_jdk = is_named && strcmp(named, "jdk") == 0;
    char *library = wants_jdk ? NULL : is_named ? library_at(named) : find_installed();
    if (!library && is_named && !wants_jdk)
        return error_set(err, "%s%s: there is no such library; give the path of " LIBRARY ", or jdk",
                         choice.profiler ? "--profiler " : "ASYNC_PROFILER=", named);
    if (!library) {
        recorder->settings = text_format("%s/jflame.jfc", site->folder);
        return write_jdk_settings(recorder->settings,
                                  choice.interval_ms ? lround(ceil(choice.interval_ms)) : JDK_PERIOD_MS, err);
    }
    /* Through a link, since its own path may hold what a JVM's options cannot. */
    recorder->library = text_format("%s/" LIBRARY, site->folder);
    long interval_ms = lround(fmax(ceil(choice.interval_ms), (double)finest_true_ms()));
    recorder->settings =
        text_format("start,event=ctimer,interval=%ldms,wall=%ldms", interval_ms, interval_ms);
    int status = symlink(library, recorder->library);
    free(library);
    return status < 0 ? error_set(err, "%s: cannot make it: %s", recorder->library, strerror(errno)) : 0;
}

void recorder_free(struct recorder *recorder)
{
    free(recorder->library);
    free(recorder->settings);
}

/* Given a folder, the JDK names its file hotspot-pid-N-...; async-profiler is told to do likewise. */
char *recorder_options(const struct recorder *recorder, const char *folder)
{
    if (recorder->library)
        return text_format("-agentpath:%s=%s,file=%s/async-pid-%%p-.jfr" CLASS_LOG, recorder->library,
                           recorder->settings, folder, folder);
    return text_format(
        "-XX:FlightRecorderOptions=" STACK_DEPTH
        " -XX:StartFlightRecording=settings=%s,maxsize=0,dumponexit=true,filename=%s" CLASS_LOG,
        recorder->settings, folder, folder);
}

/* The JVM's own jcmd, if it has one. It is a JVM too, and must not take the application's options. */
static char *jcmd(pid_t jvm, char *requests)
{
    char *command = text_format("unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS; "
                                "PATH=$(dirname \"$(readlink /proc/%d/exe)\"):$PATH; "
                                "printf '%%s\\n' %s | jcmd %d -f /dev/stdin",
                                jvm, requests, jvm);
    free(requests);
    return command;
}

char *recorder_attach_command(const struct recorder *recorder, const char *folder, pid_t jvm)
{
    if (recorder->library)
        return jcmd(jvm, text_format("'JVMTI.agent_load %s \"%s,file=%s/async-pid-%d-.jfr\"'",
                                     recorder->library, recorder->settings, folder, jvm));
    return jcmd(jvm,
                text_format("'JFR.configure " STACK_DEPTH "' 'JFR.start name=jflame settings=%s maxsize=0 "
                            "filename=%s/hotspot-pid-%d-.jfr'",
                            recorder->settings, folder, jvm));
}

char *recorder_detach_command(const struct recorder *recorder, pid_t jvm)
{
    return jcmd(jvm, recorder->library ? text_format("'JVMTI.agent_load %s stop'", recorder->library)
                                       : memory_copy_string("'JFR.stop name=jflame'"));
}

char *recorder_find_file(const char *folder, pid_t jvm, const char *extension)
{
    char *pattern = jvm ? text_format("%s/*-pid-%d-*.%s", folder, jvm, extension)
                        : text_format("%s/*.%s", folder, extension);
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    const char *largest = NULL;
    off_t size = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct stat status;
        if (stat(files.gl_pathv[i], &status) == 0 && status.st_size > size) {
            size = status.st_size;
            largest = files.gl_pathv[i];
        }
    }
    char *found = largest ? memory_copy_string(largest) : NULL;
    globfree(&files);
    free(pattern);
    return found;
}
