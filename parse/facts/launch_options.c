#include "parse/facts/launch_options.h"

#include <ctype.h>
#include <stdio.h>

#include "base/platform.h"
#include "jvm/flags.h"
#include "jvm/jars.h"

#define DIGITS "0123456789"
#define NAME "+([A-Za-z0-9_])"
#define NUMBER "?(-)+([0-9])?(.+([0-9]))?([kKmMgGtT])"

/* A longer option is no flag with a number, and patterns would be slow on it. */
enum { LONGEST_FLAG = 100 };

/* Options that are shown whole. */
static const char harmless[] =
    "@(-XX:[-+]" NAME "|-XX:" NAME "=" NUMBER "|-X@(mx|ms|mn|ss|scmx)" NUMBER
    "|-X@(int|comp|batch|mixed|rs|quickstart|noclassgc|check:jni|tune:virtualized)|-Xshare:@(on|off|auto)|"
    "-Xverify:@(none|remote|all)|-XX:AOTMode=@(off|on|auto|record|create)|"
    "-XX:NativeMemoryTracking=@(off|summary|detail)|-Xgcpolicy:@(gencon|balanced|optthruput|optavgpause|"
    "metronome|nogc)|-ea|--enable-preview)";

/* These only serve the recording, and differ with the way in which it was made. */
static const char for_recording[] =
    "-XX:?([-+])@(StartFlightRecording|FlightRecorder|FlightRecorderOptions|LogCompilation|LogFile|"
    "DebugNonSafepoints|PreserveFramePointer|IgnoreUnrecognizedVMOptions|Unlock*|Print*)";

static bool matches(const char *pattern, const char *option)
{
    return strlen(option) <= LONGEST_FLAG && wildcard_matches(pattern, option);
}

void observe_jdk(struct facts *facts, enum provenance provenance, const char *version)
{
    if (!isdigit((unsigned char)*version) && strchr(version, '('))
        version = strchr(version, '(') + 1;
    size_t length = strspn(version, DIGITS ".");
    /* JDK 8 is 1.8.0_472, and its HotSpot 25.472-b08. */
    const char *update = text_starts_with(version, "1.8.0_") ? version + strlen("1.8.0_")
                         : text_starts_with(version, "25.") && text_starts_with(version + length, "-b")
                             ? version + strlen("25.")
                             : NULL;
    char number[24];
    snprintf(number, sizeof number, "%s%.*s", update ? "8u" : "",
             (int)(update ? strspn(update, DIGITS) : length), update ? update : version);
    if (length)
        statements_add(&facts->statements, TOPIC_JDK, provenance, number);
}

void observe_vm(struct facts *facts, enum provenance provenance, const char *name)
{
    if (matches("+([-A-Za-z0-9 ()]) VM", name))
        statements_add(&facts->statements, TOPIC_VM, provenance, name);
}

void observe_heap(struct facts *facts, enum provenance provenance, const char *size)
{
    char digits[DECIMAL_SIZE];
    double bytes = flag_size(size);
    if (bytes >= 1 << 20 && bytes < FACT_MOST)
        statements_add(&facts->statements, TOPIC_HEAP, provenance,
                       text_decimal(digits, (int64_t)bytes >> 20, 0));
}

static void observe_class_path(struct facts *facts, enum provenance provenance, const char *path)
{
    string_list jars = {0};
    struct text name = {0};
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, ":;");
        if (jar_name(&name, path, length))
            ARRAY_PUSH(jars, memory_copy_string(name.data));
    }
    statements_add_list(&facts->statements, TOPIC_CLASS_PATH, provenance, &jars);
    free(name.data);
}

void launch_options_set(struct launch_options *options, const char *arguments)
{
    if (!options->arguments)
        options->arguments = memory_copy_string(arguments);
}

static void note_value(struct launch_options *options, const char *prefix, const char *key, const char *value,
                       size_t length)
{
    enum { MOST_DISGUISED = 256 }; /* each costs a search of the arguments */
    if (memmem(value, length, " -", 2) && options->disguised.count < MOST_DISGUISED)
        ARRAY_PUSH(options->disguised, text_format("%s%s=%.*s", prefix, key, (int)length, value));
}

/* The JVM joins the values of a repeated flag with line ends. */
void launch_options_add_flag(struct launch_options *options, const char *name, const char *value)
{
    for (size_t length; *value; value += length + (value[length] != '\0')) {
        length = strcspn(value, "\n");
        note_value(options, "-XX:", name, value, length);
    }
}

void launch_options_add_property(struct launch_options *options, const char *key, const char *value,
                                 enum provenance provenance, struct facts *facts)
{
    if (strcmp(key, "java.class.path") == 0)
        observe_class_path(facts, provenance, value);
    else if (strcmp(key, "java.vm.specification.version") == 0) /* for a VM with a version of its own */
        observe_jdk(facts, FROM_STACKS, value);
    else if (strcmp(key, "java.vm.info") == 0 && strstr(value, " mode"))
        statements_add(&facts->statements, TOPIC_CDS_SAID, FROM_JFR,
                       cds_keys[strstr(value, "sharing") ? CDS_DEFAULT : CDS_OFF]);
    else
        note_value(options, "-D", key, value, strlen(value));
}

/* A new string: the file or the library's name, without its options; NULL unless it is the user's agent. */
static char *agent_name(const char *option)
{
    if (!text_starts_with(option, "-javaagent:") && !text_starts_with(option, "-agentpath:") &&
        !text_starts_with(option, "-agentlib:"))
        return NULL;
    const char *end = option + strcspn(option, "="), *start = end;
    while (!strchr("/\\:", start[-1]))
        start--;
    struct text name = {0};
    text_set_printable(&name, start, (size_t)(end - start));
    /* The JVM cuts at the first = too, so anything else was never loaded. */
    if (!strstr(name.data, "asyncProfiler") && matches("+([!, ])?( *.@(jar|so|dylib|dll))", name.data))
        return name.data;
    free(name.data);
    return NULL;
}

/* Cuts the option down to what may be shown, and returns whether that is anything. */
static bool keep_flag(char *option)
{
    bool is_whole = matches(harmless, option);
    if (text_starts_with(option, "-Xshareclasses"))
        option[strlen("-Xshareclasses")] = '\0';
    else if (!text_starts_with(option, "-XX:"))
        return is_whole;
    char *end = option + strlen("-XX:") + strcspn(option + strlen("-XX:"), "=:"), cut = *end;
    *end = '\0';
    bool is_kept =
        !matches(for_recording, option) && (is_whole || matches("-@(XX:" NAME "|Xshareclasses)", option));
    if (is_whole)
        *end = cut;
    return is_kept;
}

/* Of a flag that is given twice, the last counts. */
static void add_flag(string_list *flags, const char *option)
{
    enum { MOST_FLAGS = 2048 }; /* more than HotSpot has */
    ARRAY_EACH (known, *flags) {
        if (flag_is_same(*known, option)) {
            free(*known);
            *known = memory_copy_string(option);
            return;
        }
    }
    if (flags->count < MOST_FLAGS)
        ARRAY_PUSH(*flags, memory_copy_string(option));
}

static enum cds cds_asked(const string_list *flags)
{
    enum cds asked = CDS_DEFAULT;
    ARRAY_EACH (flag, *flags) {
        if (strcmp(*flag, "-Xshare:off") == 0 || strcmp(*flag, "-XX:AOTMode=off") == 0)
            return CDS_OFF;
        if (strcmp(*flag, "-XX:AOTCache") == 0)
            asked = CDS_AOT;
        else if (strcmp(*flag, "-XX:SharedArchiveFile") == 0)
            asked = CDS_APPLICATION;
    }
    return asked;
}

static void observe_flags(struct facts *facts, enum provenance provenance, string_list *flags)
{
    ARRAY_EACH (flag, *flags) {
        if (text_starts_with(*flag, "-Xmx"))
            observe_heap(facts, FROM_STACKS, *flag + strlen("-Xmx"));
        EACH_COLLECTOR (collector)
            if (strcmp(*flag, collector->flag) == 0)
                facts_observe_collector(facts, FROM_JFR, collector);
    }
    statements_add(&facts->statements, TOPIC_CDS_ASKED, provenance, cds_keys[cds_asked(flags)]);
    statements_add_list(&facts->statements, TOPIC_FLAGS, provenance, flags);
}

static void blank_known_values(struct launch_options *options)
{
    ARRAY_EACH (option, options->disguised) {
        size_t name = strcspn(*option, "=") + 1;
        for (char *at = options->arguments; at && (at = strstr(at, *option));)
            memset(at + name, ' ', strlen(*option) - name);
    }
}

static bool takes_a_command(const char *option)
{
    return text_starts_with(option, "-XX:OnError=") || text_starts_with(option, "-XX:OnOutOfMemoryError=");
}

/* A launcher keeps -jar, -cp and the class to itself, and only an option's value can hold a space. */
static bool reaches_a_jvm(const char *option, size_t length)
{
    char word[LONGEST_FLAG];
    size_t first = strcspn(option, " ");
    snprintf(word, sizeof word, "%.*s", (int)first, option);
    bool has_more = first + strspn(option + first, " ") < length;
    return matches("-@(X|D|-|agent|javaagent|verbose|[ed]?(s)a|@(en|dis)able)*", word) &&
           !(has_more && matches(harmless, word));
}

/* NULL for the last. A command goes on at least to the last word that could not be the JVM's own. */
static char *end_of_option(char *option)
{
    char *end = strstr(option, " -");
    for (char *at = takes_a_command(option) ? end : NULL, *next; at && !takes_a_command(at + 1); at = next) {
        next = strstr(at + 1, " -");
        if (!reaches_a_jvm(at + 1, next ? (size_t)(next - at - 1) : strlen(at + 1)))
            end = next;
    }
    return end;
}

void launch_options_finish(struct launch_options *options, enum provenance provenance, struct facts *facts)
{
    string_list agents = {0}, flags = {0};
    blank_known_values(options);
    for (char *option = options->arguments, *next; option; option = next) {
        char *end = end_of_option(option);
        next = end ? end + 1 : NULL;
        for (end = end ? end : option + strlen(option); end > option && isspace((unsigned char)end[-1]);)
            end--;
        *end = '\0';
        char *agent = agent_name(option);
        if (agent)
            ARRAY_PUSH(agents, agent);
        else if (keep_flag(option))
            add_flag(&flags, option);
    }
    if (options->arguments) {
        statements_add_list(&facts->statements, TOPIC_AGENTS, provenance, &agents);
        observe_flags(facts, provenance, &flags);
    }
    free(options->arguments);
    string_list_free(&options->disguised);
    *options = (struct launch_options){0};
}
