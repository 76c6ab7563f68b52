#include "diff/words/advice.h"

#include <math.h>

#include "diff/summary/scarcity.h"
#include "diff/words/figures.h"
#include "diff/words/setup.h"
#include "jvm/flags.h"

enum { MOST_PIECES = 3 };

/* With fewer samples in all runs, a share is mostly chance. A split in two tiers needs fewer. */
enum { ENOUGH_SAMPLES = 50, ENOUGH_JAVA_SAMPLES = 30 };

/* Every start compiles and loads classes; from this share on, a remedy would be felt. */
static const double heavy_share = 0.3;

/* Advice on less of the time than this is not worth a restart, unless one harmless flag does it. */
static const double worthwhile_share = 0.05, one_flag_share = 0.015;

/* What a piece means by "mostly", or names as the cause. */
static const double majority = 0.5;

/* With less of the Java threads' time on the startup thread, a profile is of a load and not of a start. */
static const double least_startup_share = 0.1;

struct subject {
    const struct result *result;
    int side;
    const struct side_summary *summary;
    const struct setup *setup;
    const struct measure_summary *work; /* cpu, or else wall; NULL with too few samples */
    const struct measure_summary *path; /* or NULL */
    const char *work_noun;
    bool is_start, is_openj9;
};

/* A rule that applies writes its evidence and its remedy, and says what that could save at the most. */
struct piece {
    const char *id;
    struct text text;
    double saving;
    const struct measure_summary *measure; /* that the saving is in; NULL for milliseconds of the start */
    double share;                          /* of that measure, or of the start */
    bool leads;
};

static bool has_frame(const struct tree *tree, const char *start, bool java)
{
    for (uint32_t name = 0; name < tree->catalog->names.count; name++)
        if (tree->catalog->names.items[name].java == java &&
            text_starts_with(catalog_text(tree->catalog, name), start))
            return true;
    return false;
}

static struct subject subject_of(const struct result *result)
{
    const struct side_summary *summary = result_subject(result);
    struct subject subject = {result, result->tree->sides - 1, summary, &result->setup.after};
    for (measure_id measure = MEASURE_CPU; measure <= MEASURE_WALL && !subject.work && result->tree->form.jvm;
         measure++) {
        const struct measure_summary *work = &summary->measures[measure];
        if (work->runs && summary_all_busy(work) * (double)work->runs >= ENOUGH_SAMPLES * work->quantum)
            subject.work = work;
        subject.work_noun = !result->tree->form.profiler->sees_jvm_threads ? "the samples"
                            : measure == MEASURE_CPU                       ? "the CPU"
                                                                           : "the threads' busy time";
    }
    if (summary->measures[MEASURE_PATH].runs)
        subject.path = &summary->measures[MEASURE_PATH];
    if (subject.work) {
        double startup = summary_busy(subject.work, ROLE_STARTUP);
        subject.is_start =
            subject.path || startup > least_startup_share * (startup + summary_busy(subject.work, ROLE_APP));
        subject.is_openj9 =
            setup_is_openj9(subject.setup) || has_frame(result->tree, "JIT Compilation Thread", false);
    }
    return subject;
}

/* On the path if there is one, since only that brings Ready sooner. */
static void set_saving(struct piece *piece, const struct subject *subject, double on_path, double of_work)
{
    piece->measure = subject->path ? NULL : subject->work;
    piece->saving = subject->path ? on_path : of_work;
    piece->share = piece->saving / (subject->path ? subject->path->total : summary_all_busy(subject->work));
}

static double path_time(const struct subject *subject, enum state state)
{
    double sum = 0;
    for (enum role role = 0; subject->path && role < ROLE_COUNT; role++)
        sum += subject->path->states[role][state];
    return sum;
}

static void more_cpu(struct piece *piece, const struct subject *subject)
{
    const struct facts *facts = &subject->summary->facts;
    struct runnable runnable = runnable_time(subject->summary);
    double throttled_ms = 1000 * throttled_seconds_at_most(facts),
           ready_ms = 1000 * facts_value(facts, FACT_READY_SECONDS);
    bool starved_since =
        subject->result->starvation.found && subject->result->starvation.side == subject->side;
    if (machine_was_busy(facts) ||
        (!runnable.is_starved && !throttled_ms && !(starved_since && runnable.awake > runnable.ran)))
        return;
    double whole = subject->path ? subject->path->total
                   : ready_ms    ? ready_ms
                                 : fmax(runnable.awake, throttled_ms);
    piece->saving = runnable.awake > runnable.ran ? runnable.awake - runnable.ran : fmin(throttled_ms, whole);
    piece->share = piece->saving / whole;
    piece->leads = starved_since || throttled_ms;
    double limit = facts_value(facts, FACT_CPU_LIMIT), machine = facts_value(facts, FACT_MACHINE_CPUS);
    bool is_limited = throttled_ms || (limit && (!machine || limit < machine));
    TEXT_PUT_ALL(&piece->text, "the start waits for a CPU. ",
                 is_limited ? "Raise the CPU limit, at least until Ready"
                            : "Give it more CPUs, or run less beside it");
}

/* Without C2, the start gets the CPU that C2 took, and C1's code no longer gathers profiles for it. */
static void only_c1(struct piece *piece, const struct subject *subject)
{
    const struct measure_summary *work = subject->work, *path = subject->path;
    double all = summary_all_busy(work), c1 = summary_busy(work, ROLE_C1), c2 = summary_busy(work, ROLE_C2);
    bool is_untiered = setup_flag(subject->setup, "-XX:-TieredCompilation");
    if (!subject->is_start || subject->is_openj9 || c1 + c2 < heavy_share * all || !c2 ||
        !(c1 || is_untiered) || setup_flag(subject->setup, "-XX:TieredStopAtLevel=1"))
        return;
    double slow_code =
        path ? path->tiers[is_untiered ? TIER_INTERPRETED : TIER_C1] + path->activities[ACTIVITY_JIT] : 0;
    /* Those hold their share of the time without a CPU, which is counted apart. */
    double starved = path_time(subject, STATE_STARVED);
    slow_code *=
        1 - share_without_cpu(starved + path_time(subject, STATE_RUNNING), path_time(subject, STATE_RUNNING));
    set_saving(piece, subject, fmin(starved, c1 + c2) + slow_code, c1 + c2);
    text_printf(&piece->text, "the JIT takes %s of %s (C2 %s, C1 %s). %s", percent(c1 + c2, all).text,
                subject->work_noun, percent(c2, all).text, percent(c1, all).text,
                is_untiered ? "Drop -XX:-TieredCompilation, which leaves code interpreted until C2 gets to it"
                            : "If peak speed matters less than the start, pass -XX:TieredStopAtLevel=1");
}

/* What HotSpot refuses to write an archive with, or gains little from. */
static void add_archive_conditions(struct text *text, const struct subject *subject)
{
    if (has_frame(subject->result->tree, "org.springframework.boot.loader.", true))
        text_put(text, "; unpack the jar first, with -Djarmode=tools from Spring Boot 3.3");
    else if (name_counts_of(&subject->summary->facts.classes.sources, SOURCE_FOLDERS))
        text_put(text, "; pack the class path's folders into jars first");
    if (setup_has_java_agent(subject->setup))
        text_put(text, "; write it in a run without agents");
}

/* The module that a Java agent brings makes the JVM reject an AOT cache. */
static void add_way_to_archive(struct text *text, const struct subject *subject)
{
    int release = setup_jdk_release(subject->setup);
    bool takes_aot = !setup_has_java_agent(subject->setup);
    if (takes_aot && release >= JDK_AOT_IN_ONE_STEP)
        text_put(text,
                 "Train an AOT cache with -XX:AOTCacheOutput=app.aot, and start with -XX:AOTCache=app.aot");
    else if (takes_aot && release == JDK_AOT_CACHE)
        text_put(text,
                 "Train an AOT cache with -XX:AOTMode=record and then create, and start with -XX:AOTCache");
    else if (release >= JDK_DYNAMIC_CDS || !release)
        TEXT_PUT_ALL(text, release ? "Write" : "From JDK 13, write",
                     " a CDS archive with -XX:ArchiveClassesAtExit=app.jsa, and start with "
                     "-XX:SharedArchiveFile=app.jsa");
    else if (release >= JDK_APP_CDS)
        text_put(text, "Write a CDS archive with -XX:DumpLoadedClassList and -Xshare:dump, and start with "
                       "-XX:SharedArchiveFile");
    else
        text_put(text, "Move to a JDK that can archive an application's classes, 11 or later");
    add_archive_conditions(text, subject);
}

static void add_archive_remedy(struct text *text, const struct subject *subject)
{
    const struct setup *setup = subject->setup;
    bool rejects_aot = setup->cds == CDS_REJECTED && setup->cds_asked == CDS_AOT;
    if (subject->is_openj9)
        text_put(text, "Keep a cache of them with -Xshareclasses");
    else if (rejects_aot && setup_has_java_agent(setup))
        text_put(text,
                 "The JVM rejected the AOT cache, as it does under a Java agent; use a CDS archive instead");
    else if (rejects_aot && subject->result->tree->form.profiler == &profilers[PROFILER_JDK])
        text_put(text,
                 "The JVM rejected the AOT cache, which the JDK's recorder alone can cause; record with "
                 "async-profiler, and if it is still rejected, build it again");
    else if (setup->cds == CDS_REJECTED)
        text_printf(text,
                    "The JVM rejected the %s; build it again with this JDK, these flags and this class path",
                    word_archive(setup));
    else if (setup->cds_asked == CDS_OFF)
        text_printf(text, "Drop %s", setup_flag(setup, "-Xshare:off") ? "-Xshare:off" : "-XX:AOTMode=off");
    else if (setup->cds == CDS_OFF && setup_jdk_release(setup) >= JDK_APP_CDS)
        text_put(text, "Not even the JDK's classes come from an archive; run java -Xshare:dump when you "
                       "build the image");
    else if (cds_is_own(setup->cds))
        text_put(text, "The CDS archive may have been rejected, which -Xlog:class+load would show; if so, "
                       "build it again");
    else
        add_way_to_archive(text, subject);
}

/* An archive holds lambdas too, but spares no agent its work. */
static double archivable(const struct subject *subject, const struct measure_summary *summary)
{
    if (!summary)
        return 0;
    double agents =
        agents_time(subject->result->tree, subject->side, (measure_id)(summary - subject->summary->measures));
    return fmax(class_loading_in(summary->activities) - agents, 0) +
           summary->activities[ACTIVITY_LAMBDA_LINKAGE];
}

static void archive_classes(struct piece *piece, const struct subject *subject)
{
    const struct setup *setup = subject->setup;
    const struct measure_summary *work = subject->work;
    double loading = class_loading_in(work->startup_activities), startup = summary_busy(work, ROLE_STARTUP);
    bool in_force =
        (cds_is_own(setup->cds) && setup->cds_is_confirmed) || setup_flag(setup, "-Xshareclasses");
    if (!subject->is_start || in_force || !loading ||
        (loading < heavy_share * startup && setup->cds != CDS_REJECTED))
        return;
    set_saving(piece, subject, archivable(subject, subject->path),
               archivable(subject, subject->path ? NULL : work));
    piece->leads = setup->cds == CDS_REJECTED;
    text_printf(&piece->text, "loading and verifying classes takes %s of the startup thread's %s time. ",
                percent(loading, startup).text,
                work == &subject->summary->measures[MEASURE_CPU] ? "CPU" : "busy");
    add_archive_remedy(&piece->text, subject);
}

static bool gc_grew(const struct result *result)
{
    ARRAY_EACH (finding, result->findings)
        if (finding->explained > 0 &&
            (finding->role == ROLE_GC || (finding->kind == FINDING_ACTIVITY && finding->id == ACTIVITY_GC)))
            return true;
    return false;
}

static bool metaspace_causes_gc(const struct measure_summary *work)
{
    return work->metaspace_gc > majority * summary_busy(work, ROLE_GC) &&
           work->metaspace_gc > one_flag_share * summary_all_busy(work);
}

/* Ready waits for the pauses, and for the CPU that concurrent work takes. */
static void set_gc_saving(struct piece *piece, const struct subject *subject, double gc)
{
    set_saving(piece, subject, path_time(subject, STATE_PAUSED) + fmin(path_time(subject, STATE_STARVED), gc),
               gc);
    text_printf(&piece->text, "GC takes %s of %s",
                percent(summary_busy(subject->work, ROLE_GC), summary_all_busy(subject->work)).text,
                subject->work_noun);
}

static void more_metaspace(struct piece *piece, const struct subject *subject)
{
    if (!metaspace_causes_gc(subject->work))
        return;
    const char *flag = setup_flag(subject->setup, "-XX:MetaspaceSize=");
    set_gc_saving(piece, subject, subject->work->metaspace_gc);
    text_printf(&piece->text,
                ", and Metaspace growth causes %s of that, so a larger heap will not help. %s%s",
                percent(subject->work->metaspace_gc, summary_busy(subject->work, ROLE_GC)).text,
                flag ? "Raise " : "Pass ", flag ? flag : "-XX:MetaspaceSize=128m");
}

static void more_heap(struct piece *piece, const struct subject *subject)
{
    double gc = summary_busy(subject->work, ROLE_GC);
    piece->leads = gc_grew(subject->result);
    if (!gc || metaspace_causes_gc(subject->work) ||
        (!piece->leads && gc < worthwhile_share * summary_all_busy(subject->work)))
        return;
    const char *flag = setup_flag(subject->setup, "-Xmx");
    set_gc_saving(piece, subject, gc);
    text_printf(&piece->text, ". Start with a larger heap: raise -Xms, and %s if need be",
                flag ? flag : "-Xmx or -XX:MaxRAMPercentage");
}

/* Every start is mostly interpreted, and warming up makes it no shorter: this is for profiles of requests. */
static void warm_up(struct piece *piece, const struct subject *subject)
{
    const struct measure_summary *work = subject->work;
    double interpreted = work->tiers[TIER_INTERPRETED];
    if (subject->is_start || work->java * (double)work->runs < ENOUGH_JAVA_SAMPLES * work->quantum ||
        interpreted <= majority * work->java || setup_flag(subject->setup, "-Xint"))
        return;
    set_saving(piece, subject, 0, interpreted);
    text_printf(&piece->text,
                "%s of Java samples are interpreted, so the JVM is not yet warm. Send %swarm-up requests "
                "before it reports Ready",
                percent(interpreted, work->java).text,
                facts_value(&subject->summary->facts, FACT_WARMUP_SECONDS) ? "more " : "");
}

static const struct {
    const char *id;
    void (*write)(struct piece *piece, const struct subject *subject);
    bool is_one_flag;
} rules[] = {
    {"more-cpu", more_cpu},  {"class-loading", archive_classes},
    {"jit-heavy", only_c1},  {"gc-metaspace", more_metaspace, true},
    {"gc-heavy", more_heap}, {"mostly-interpreted", warm_up},
};

/* A piece that answers a finding comes first. */
static int compare_pieces(const void *left, const void *right)
{
    const struct piece *a = left, *b = right;
    return a->leads != b->leads   ? b->leads - a->leads
           : a->share != b->share ? (a->share < b->share ? 1 : -1)
                                  : strcmp(a->id, b->id);
}

static char *word_piece(const struct piece *piece, const struct subject *subject)
{
    return text_format("On %s, %s. That could save up to %s%s%s.", subject->summary->label, piece->text.data,
                       amount(piece->saving, piece->measure ? piece->measure->unit : UNIT_MS).text,
                       piece->measure ? " of " : "",
                       piece->measure ? result_noun(subject->result,
                                                    (measure_id)(piece->measure - subject->summary->measures))
                                      : "");
}

void advise(note_list *notes, const struct result *result)
{
    struct subject subject = subject_of(result);
    ARRAY(struct piece) pieces = {0};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct piece piece = {rules[i].id};
        if (subject.work || rules[i].write == more_cpu) /* for which a cgroup's counters are enough */
            rules[i].write(&piece, &subject);
        if (piece.text.data && piece.saving > 0 &&
            (piece.leads || piece.share >= (rules[i].is_one_flag ? one_flag_share : worthwhile_share)))
            ARRAY_PUSH(pieces, piece);
        else
            free(piece.text.data);
    }
    ARRAY_SORT(pieces, compare_pieces);
    ARRAY_EACH (piece, pieces) {
        if (piece < pieces.items + MOST_PIECES)
            ARRAY_PUSH(*notes, (struct note){piece->id, word_piece(piece, &subject), piece->leads});
        free(piece->text.data);
    }
    free(pieces.items);
}
