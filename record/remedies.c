#include "record/remedies.h"

#include <ctype.h>
#include <math.h>

#include "base/pipeline.h"
#include "base/platform.h"
#include "diff/summary/setup.h"
#include "jvm/flags.h"

#define ARCHIVE "{" ARCHIVE_PLACEHOLDER "}"

enum { MEBIBYTE = 1 << 20 };

/* Of the start's CPU or time: with less in the JIT, or in the queue for a CPU, there is nothing to gain. */
static const double felt_share = 0.05;

/* HotSpot first collects at 21 MB of Metaspace. A class takes about 5 kB, and more leaves room. */
static const double metaspace_threshold = 21 * MEBIBYTE, class_bytes = 8192;

/* A heap's limit is the user's choice, and is raised only if this share of the start is in pauses. */
static const double cramped_share = 0.05;

struct chooser {
    struct tuning *tuning;
    const struct facts *facts;
    const struct variant *variant;
    struct setup setup;
};

/* `flags` are parted by spaces. */
static struct remedy *add(const struct chooser *chooser, enum remedy_kind kind, const char *name,
                          const char *flags, unsigned costs)
{
    struct remedy remedy = {kind, memory_copy_string(name), .costs = costs};
    for (size_t length; *(flags += strspn(flags, " ")); flags += length) {
        length = strcspn(flags, " ");
        ARRAY_PUSH(remedy.flags, text_format("%.*s", (int)length, flags));
    }
    ARRAY_PUSH(chooser->tuning->remedies, remedy);
    return &ARRAY_LAST(chooser->tuning->remedies);
}

static void omit(const struct chooser *chooser, const char *name, const char *reason)
{
    ARRAY_PUSH(chooser->tuning->omissions, (struct omission){name, reason});
}

/* A figure that is not known rules nothing out. */
static bool is_below(const struct chooser *chooser, enum fact fact, double least)
{
    return facts_know(chooser->facts, fact) && facts_value(chooser->facts, fact) < least;
}

static const char *obstacle_to_archive(const struct setup *setup)
{
    return cds_is_own(setup->cds)                   ? "one is in use"
           : setup_jdk_release(setup) < JDK_APP_CDS ? "it needs JDK 11 or later"
           : setup_has_java_agent(setup)            ? "the JVM writes none under a Java agent"
           : setup_flag(setup, "-XX:AOT")
               ? "the command's -XX:AOT flags forbid training; tune it without them"
               : NULL;
}

static void add_cds_archive(const struct chooser *chooser, const char *sharing)
{
    const struct setup *setup = &chooser->setup;
    string_list *training = &chooser->tuning->training;
    /* An archive that is written at exit builds on the JDK's own, which some images lack. */
    if (setup_jdk_release(setup) >= JDK_DYNAMIC_CDS && (setup->cds != CDS_OFF || *sharing)) {
        ARRAY_PUSH(*training,
                   text_format("%s%s-XX:ArchiveClassesAtExit=" ARCHIVE, sharing,
                               setup_flag(setup, "-XX:SharedArchiveFile") ? "-XX:SharedArchiveFile= " : ""));
    } else {
        ARRAY_PUSH(*training, memory_copy_string("-XX:DumpLoadedClassList=" ARCHIVE ".list"));
        ARRAY_PUSH(*training, memory_copy_string("-Xshare:dump -XX:SharedClassListFile=" ARCHIVE
                                                 ".list -XX:SharedArchiveFile=" ARCHIVE));
    }
    char *flags = text_format("%s-XX:SharedArchiveFile=" ARCHIVE, sharing);
    add(chooser, REMEDY_ARCHIVE, "CDS archive", flags, 1U << COST_ARCHIVE);
    free(flags);
}

static void choose_archive(const struct chooser *chooser)
{
    const struct setup *setup = &chooser->setup;
    const char *obstacle = obstacle_to_archive(setup);
    bool is_off = setup_flag(setup, "-Xshare:off");
    if (is_off)
        add(chooser, REMEDY_ARCHIVE, "default CDS", "-Xshare:auto", 0);
    if (obstacle) {
        omit(chooser, "an archive of classes", obstacle);
    } else if (setup_jdk_release(setup) < JDK_AOT_IN_ONE_STEP || setup_flag(setup, "-Xshare") ||
               setup_flag(setup, "-XX:Shared")) { /* the JVM refuses these beside an AOT cache */
        add_cds_archive(chooser, is_off ? "-Xshare:auto " : "");
    } else {
        ARRAY_PUSH(chooser->tuning->training, memory_copy_string("-XX:AOTCacheOutput=" ARCHIVE));
        add(chooser, REMEDY_ARCHIVE, "AOT cache", "-XX:AOTCache=" ARCHIVE, 1U << COST_ARCHIVE);
    }
}

static void choose_compiler(const struct chooser *chooser)
{
    bool is_untiered = setup_flag(&chooser->setup, "-XX:-TieredCompilation");
    if (is_untiered)
        add(chooser, REMEDY_COMPILER, "tiered compilation", "-XX:+TieredCompilation", 0);
    if (setup_flag(&chooser->setup, "-XX:TieredStopAtLevel=1"))
        omit(chooser, "C1 only", "it is in force");
    else if (!is_untiered && is_below(chooser, FACT_JIT_CPU_SECONDS,
                                      felt_share * facts_value(chooser->facts, FACT_CPU_SECONDS)))
        omit(chooser, "C1 only", "the JIT hardly runs");
    else
        add(chooser, REMEDY_COMPILER, "C1 only",
            is_untiered ? "-XX:+TieredCompilation -XX:TieredStopAtLevel=1" : "-XX:TieredStopAtLevel=1",
            1U << COST_PEAK_SPEED);
}

/* These two have no concurrent threads, and the cheapest barriers. */
static void choose_collectors(const struct chooser *chooser)
{
    const struct collector *used = facts_collector(chooser->facts),
                           *simple[] = {collector_named("Serial"), collector_named("Parallel")};
    for (size_t i = 0; i < COUNT_OF(simple); i++) {
        if (simple[i] == used || (simple[i]->worker_per_cpu && is_below(chooser, FACT_CPUS_SEEN, 2)))
            continue;
        struct text flags = {0};
        if (used && setup_flag(&chooser->setup, used->flag))
            text_printf(&flags, "-XX:-%s ", used->flag + strlen("-XX:+"));
        text_put(&flags, simple[i]->flag);
        char *name = text_format("%s GC", simple[i]->name);
        add(chooser, REMEDY_COLLECTOR, name, flags.data, used == simple[0] ? 0 : 1U << COST_PAUSES);
        free(name);
        free(flags.data);
    }
}

static double round_size(double bytes)
{
    const double least = 64 * MEBIBYTE;
    return exp2(ceil(log2(fmax(bytes, least))));
}

/* In bytes, of the flag that starts so; 0 without one. */
static double size_in_force(const struct chooser *chooser, const char *start)
{
    const char *flag = setup_flag(&chooser->setup, start);
    return flag ? flag_size(flag + strlen(start)) : 0;
}

static void choose_heap(const struct chooser *chooser)
{
    const struct facts *facts = chooser->facts;
    double limit = chooser->setup.of[SETUP_HEAP].number,
           size = round_size(2 * facts_value(facts, FACT_RESIDENT_BYTES));
    bool is_cramped =
        size > limit && setup_flag(&chooser->setup, "-Xmx") &&
        facts_value(facts, FACT_GC_PAUSE_MS) >= cramped_share * 1000 * facts_value(facts, FACT_READY_SECONDS);
    size = is_cramped ? size : fmin(size, limit);
    /* Left to itself, the JVM starts with a 64th of the memory, and may grow to a quarter. */
    double first_size = setup_flag(&chooser->setup, "-Xms")   ? size_in_force(chooser, "-Xms")
                        : setup_flag(&chooser->setup, "-Xmx") ? 0
                                                              : limit / 16;
    if (is_below(chooser, FACT_GC_COUNT, 1)) {
        omit(chooser, "a larger heap", "the start never collects");
    } else if (size <= first_size) {
        omit(chooser, "a larger heap", limit ? "it starts large enough" : "its limit is not known");
    } else {
        struct text flags = {0};
        text_printf(&flags, "-Xms%.0fm", size / MEBIBYTE);
        if (is_cramped)
            text_printf(&flags, " -Xmx%.0fm", size / MEBIBYTE);
        add(chooser, REMEDY_HEAP, "larger heap", flags.data, 0);
        free(flags.data);
    }
}

/* Classes from an archive take next to none of it. */
static void choose_metaspace(const struct chooser *chooser)
{
    double needed = class_bytes * (facts_value(chooser->facts, FACT_CLASSES_LOADED) -
                                   facts_value(chooser->facts, FACT_CLASSES_FROM_CDS));
    if (needed <= fmax(metaspace_threshold, size_in_force(chooser, "-XX:MetaspaceSize="))) {
        omit(chooser, "a larger Metaspace", "the classes fit");
        return;
    }
    char *flag = text_format("-XX:MetaspaceSize=%.0fm", round_size(needed) / MEBIBYTE);
    add(chooser, REMEDY_METASPACE, "larger Metaspace", flag, 0);
    free(flag);
}

static void choose_cpus(const struct chooser *chooser)
{
    const struct variant *variant = chooser->variant;
    double has = fmin(variant->cpus ? (double)variant->cpus : INFINITY,
                      variant->cpu_limit ? variant->cpu_limit : INFINITY),
           more = fmin(2 * has, cores_usable());
    if (more <= has) {
        omit(chooser, "more CPUs", "it has all that this machine can give");
        return;
    }
    char *name = text_format("%g CPU%s", more, more == 1 ? "" : "s");
    struct remedy *remedy = add(chooser, REMEDY_CPUS, name, "", 1U << COST_CPUS);
    remedy->cpus = variant->cpus ? (int)fmax(variant->cpus, ceil(more)) : 0;
    remedy->cpu_limit = variant->cpu_limit ? fmax(variant->cpu_limit, more) : 0;
    free(name);
}

static bool has_nested_jars(const struct facts *facts)
{
    ARRAY_EACH (class, facts->classes.unplaced.counts)
        if (text_starts_with(class->name, "org.springframework.boot.loader."))
            return true;
    return false;
}

void remedies_choose(struct tuning *tuning, const struct facts *facts, const struct variant *variant)
{
    struct chooser chooser = {tuning, facts, variant, setup_of(facts)};
    const string_list *jdk = &chooser.setup.of[SETUP_JDK].names;
    tuning->jdk = jdk->count ? memory_copy_string(jdk->items[0]) : NULL;
    tuning->has_nested_jars = has_nested_jars(facts);
    if (setup_is_openj9(&chooser.setup)) {
        omit(&chooser, "HotSpot's flags", "this is OpenJ9");
    } else {
        choose_archive(&chooser);
        choose_compiler(&chooser);
        choose_collectors(&chooser);
        choose_metaspace(&chooser);
    }
    choose_heap(&chooser);
    choose_cpus(&chooser);
    setup_free(&chooser.setup);
}

/* A label names a folder. */
static char *label_of(const char *name)
{
    struct text label = {0};
    for (const char *at = name; *at; at++)
        if (*at != ' ' || (at[1] != '+' && at[-1] != '+'))
            text_printf(&label, "%c", *at == ' ' ? '-' : tolower((unsigned char)*at));
    return label.data;
}

struct variant remedy_apply(const struct remedy *remedy, const struct variant *variant, const char *archive)
{
    struct text flags = {0};
    ARRAY_EACH (flag, remedy->flags)
        TEXT_PUT_ALL(&flags, *flag, " ");
    struct variant applied = variant_copy(variant);
    free(applied.label);
    applied.label = label_of(remedy->name);
    applied.flags = placeholder_fill(flags.data, ARCHIVE_PLACEHOLDER, archive);
    applied.cpus = remedy->cpus ? remedy->cpus : variant->cpus;
    applied.cpu_limit = remedy->cpu_limit ? remedy->cpu_limit : variant->cpu_limit;
    free(flags.data);
    return applied;
}
