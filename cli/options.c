#include "cli/options.h"

#include "cli/option_values.h"

static const struct option_row output_rows[] = {
    {"output", 'o', "FILE", "write FILE, by its extension; - is stdout; repeatable. Of a report, the folder",
     AS_ARGUMENTS(settings, outputs)},
    {"image-url", 0, "URL", "where Markdown finds the picture", AS_ARGUMENT(settings, image_url)},
    {"quiet", 'q', NULL, "print no summary", AS_FLAG(settings, quiet)},
};
const struct option_group output_group = OPTION_GROUP("Output", output_rows);

static const struct option_row result_rows[] = {
    {"format", 0, "FORMAT", "the format of an output that has no extension", AS_ARGUMENT(settings, format)},
    {"label", 0, "NAME", "name a side; give it twice for before and after", AS_ARGUMENTS(settings, labels)},
};
const struct option_group result_group = OPTION_GROUP("Output", result_rows);

static const struct option_row count_rows[] = {
    {"interval", 0, "TIME", "the sampling interval: 10ms, or cpu=10ms,wall=50ms",
     AS_INTERVALS(settings, measures.interval_ms)},
    {"unit", 0, NULL, "what the counts are",
     AS_CHOICE(settings, measures.unit, {"ns", UNIT_NS}, {"ms", UNIT_MS}, {"bytes", UNIT_BYTES},
               {"samples", UNIT_SAMPLES})},
    {"kind", 0, NULL, "what was measured, if the stacks mislead",
     AS_CHOICE(settings, measures.measure, {"cpu", MEASURE_CPU}, {"wall", MEASURE_WALL},
               {"other", MEASURE_OTHER})},
    {"skip-bad-lines", 0, NULL, "skip damaged stacks instead of stopping",
     AS_FLAG(settings, read.skip_bad_lines)},
};
const struct option_group count_group = OPTION_GROUP("What the files count", count_rows);

static const struct option_row jfr_rows[] = {
    {"event", 0, NULL, "the JFR events to read; cpu and wall by default",
     AS_CHOICE(settings, read.event, {"cpu", EVENT_CPU}, {"wall", EVENT_WALL}, {"alloc", EVENT_ALLOC},
               {"lock", EVENT_LOCK}, {"execution", EVENT_EXECUTION}, {"native", EVENT_NATIVE})},
    {"from", 0, "TIME", "read a recording from 2.5s after its start, or from a timestamp",
     AS_INSTANT(settings, read.from)},
    {"to", 0, "TIME", "read a recording up to this time", AS_INSTANT(settings, read.to)},
    {"container", 0, "NAME", "the JVM's container, in a pod that has several",
     AS_ARGUMENT(settings, read.container)},
};
const struct option_group jfr_group = OPTION_GROUP("Recordings and pods", jfr_rows);

static const struct option_row stack_rows[] = {
    {"threads", 0, NULL, "merge pools, keep every thread apart, or merge all",
     AS_CHOICE(settings, build.stacks.threads, {"merged", THREADS_MERGED}, {"each", THREADS_EACH},
               {"none", THREADS_NONE})},
    {"idle", 0, "show|hide|REGEX", "show idle threads, or name a frame that is idle",
     AS_IDLE(settings, idle)},
    {"include", 'I', "REGEX", "keep only stacks with a matching frame or thread",
     AS_PATTERNS(settings, naming.include)},
    {"exclude", 'X', "REGEX", "drop stacks with a matching frame or thread",
     AS_PATTERNS(settings, naming.exclude)},
    {"skip", 0, "N", "drop the N outermost frames of each stack", AS_WHOLE(settings, skip, 0, 100000)},
    {"rename", 0, "REGEX=TEXT", "rewrite names; $1 is a group; repeatable",
     AS_RENAMES(settings, naming.renames)},
    {"exact-names", 0, NULL, "keep addresses, counters and line numbers in names",
     AS_FLAG(settings, naming.exact)},
    {"own", 0, "PREFIX", "the packages of your own code; repeatable",
     AS_PREFIXES(settings, naming.own_prefixes)},
};
const struct option_group stack_group = OPTION_GROUP("Stacks", stack_rows);

static const struct option_row measure_rows[] = {
    {"measure", 0, "MEASURE", "judge and draw only cpu, wall, steps or another measure",
     AS_ARGUMENT(settings, result.measure)},
};
const struct option_group measure_group = OPTION_GROUP("Comparing", measure_rows);

static const struct option_row comparison_rows[] = {
    {"normalize", 0, NULL, "compare shares, for profiles of unequal length",
     AS_FLAG(settings, result.normalize)},
    {"fail-over", 0, "[WHAT=]LIMIT", "exit 1 if growth beyond noise exceeds 5%, 200ms, gc=10%; repeatable",
     AS_LIMITS(settings, result.limits)},
    {"raw", 0, NULL, "colour every difference, noise included", AS_FLAG(settings, picture.raw)},
};
const struct option_group comparison_group = OPTION_GROUP("Comparing", comparison_rows);

static const struct option_row title_rows[] = {
    {"title", 0, "TEXT", "the title, above the verdict", AS_PRINTABLE(settings, title)},
    {"subtitle", 0, "TEXT", "a line under the title", AS_PRINTABLE(settings, subtitle)},
};
const struct option_group title_group = OPTION_GROUP("Pictures", title_rows);

static const struct option_row picture_rows[] = {
    {"view", 0, NULL, "one graph, one a side, or the threads over time",
     AS_CHOICE(settings, picture.view, {"diff", VIEW_DIFF}, {"side-by-side", VIEW_SIDE_BY_SIDE},
               {"timeline", VIEW_TIMELINE})},
    {"color", 0, NULL, "what the colours mean",
     AS_CHOICE(settings, picture.coloring, {"type", COLOR_TYPE}, {"package", COLOR_PACKAGE},
               {"activity", COLOR_ACTIVITY})},
    {"full", 0, NULL, "the classic graph: every frame, no folding, no panels",
     AS_FLAG(settings, picture.full)},
    {"focus", 0, "REGEX", "zoom to the matching frames", AS_PATTERNS(settings, focus)},
    {"highlight", 0, "REGEX", "colour the matching frames", AS_PATTERNS(settings, highlight)},
    {"reverse", 0, NULL, "merge stacks from their leaves", AS_FLAG(settings, picture.reversed)},
    {"inverted", 0, NULL, "draw an icicle graph, from the top down", AS_FLAG(settings, picture.inverted)},
    {"minwidth", 0, "PIXELS", "leave out narrower boxes; a percentage works too",
     AS_LENGTH(settings, least_width)},
};
const struct option_group picture_group = OPTION_GROUP("Pictures", picture_rows);

static const struct option_row canvas_rows[] = {
    {"theme", 0, NULL, "the background",
     AS_CHOICE(settings, theme, {"light", THEME_LIGHT}, {"dark", THEME_DARK})},
    {"width", 0, "PIXELS", "the width; 830 fits a pull request", AS_WHOLE(settings, width, 400, 16000)},
    {"scale", 0, "FACTOR", "the PNG's pixel density; 2 by default", AS_NUMBER(settings, scale, 0.25, 8)},
    {"font", 0, "FONT", "a font family or a font file", AS_ARGUMENT(settings, font)},
};
const struct option_group canvas_group = OPTION_GROUP("Pictures", canvas_rows);

static const struct option_row general_rows[] = {
    {"jobs", 'j', "N", "threads to use; all cores by default", AS_WHOLE(settings, jobs, 1, 1024)},
    {"help", 'h', NULL, "print this help", AS_FLAG(settings, wants_help)},
    {"version", 0, NULL, "print the version", AS_FLAG(settings, wants_version)},
};
const struct option_group general_group = OPTION_GROUP("General", general_rows);
