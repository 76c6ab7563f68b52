#include "cli/options.h"

#include "cli/option_values.h"

#define AT(member) offsetof(struct settings, member)

const struct option_row option_rows[] = {
    {.help = "Output"},
    {"output", 'o', "FILE", FOR_ALL, read_arguments, AT(outputs),
     "write FILE, in the format of its extension; - is stdout; repeatable"},
    {"format", 0, "FORMAT", FOR_ALL, read_argument, AT(format),
     "the format of an output that has no extension"},
    {"label", 0, "NAME", FOR_ALL, read_arguments, AT(labels),
     "name a side; give it twice for before and after"},
    {"merge", 0, NULL, FOR_RENDER, read_flag, AT(merge), "sum several runs into one collapsed output"},
    {"quiet", 'q', NULL, FOR_ALL, read_flag, AT(quiet), "print no summary"},

    {.help = "What the files count"},
    {"interval", 0, "TIME", FOR_ALL, read_intervals, AT(measures.interval_ms),
     "the sampling interval: 10ms, or cpu=10ms,wall=50ms"},
    {"unit", 0, "ns|ms|bytes|samples", FOR_ALL, read_unit, AT(measures.unit), "what the counts are"},
    {"kind", 0, "cpu|wall|other", FOR_ALL, read_kind, AT(measures.measure),
     "what was measured, if the stacks mislead"},
    {"skip-bad-lines", 0, NULL, FOR_ALL, read_flag, AT(read.skip_bad_lines),
     "skip damaged stacks instead of stopping"},

    {.help = "Stacks"},
    {"threads", 0, "merged|each|none", FOR_ALL, read_choice, AT(build.stacks.threads),
     "merge pools, keep every thread apart, or merge all"},
    {"idle", 0, "show|hide|REGEX", FOR_ALL, read_idle, 0, "show idle threads, or name a frame that is idle"},
    {"include", 'I', "REGEX", FOR_ALL, read_pattern, AT(naming.include),
     "keep only stacks with a matching frame or thread"},
    {"exclude", 'X', "REGEX", FOR_ALL, read_pattern, AT(naming.exclude),
     "drop stacks with a matching frame or thread"},
    {"skip", 0, "N", FOR_ALL, read_number, AT(skip), "drop the N outermost frames of each stack", 0, 100000},
    {"rename", 0, "REGEX=TEXT", FOR_ALL, read_rename, AT(naming.renames),
     "rewrite names; $1 is a group; repeatable"},
    {"exact-names", 0, NULL, FOR_ALL, read_flag, AT(naming.exact),
     "keep addresses, counters and line numbers in names"},
    {"own", 0, "PREFIX", FOR_ALL, read_prefix, AT(naming.own_prefixes),
     "the packages of your own code; repeatable"},

    {.help = "Comparing"},
    {"vs", 0, NULL, FOR_DIFF, read_flag, AT(has_vs), "the paths after it are the after side"},
    {"measure", 0, "cpu|wall|steps|other", FOR_ALL, read_choice, AT(result.measure),
     "judge and draw only this measure"},
    {"normalize", 0, NULL, FOR_DIFF, read_flag, AT(result.normalize),
     "compare shares, for profiles of unequal length"},

    {.help = "Pictures"},
    {"title", 0, "TEXT", FOR_ALL, read_text, AT(title), "the title, above the verdict"},
    {"subtitle", 0, "TEXT", FOR_ALL, read_text, AT(subtitle), "a line under the title"},
    {"view", 0, "diff|side-by-side", FOR_DIFF, read_choice, AT(picture.view),
     "one graph coloured by change, or two by frame type"},
    {"color", 0, "type|package|activity", FOR_ALL, read_choice, AT(picture.coloring),
     "what the colours mean"},
    {"theme", 0, "light|dark", FOR_ALL, read_choice, AT(theme), "the background"},
    {"raw", 0, NULL, FOR_DIFF, read_flag, AT(picture.raw), "colour every difference, noise included"},
    {"full", 0, NULL, FOR_ALL, read_flag, AT(picture.full),
     "the classic graph: every frame, no folding, no panels"},
    {"focus", 0, "REGEX", FOR_ALL, read_pattern, AT(focus), "zoom to the matching frames"},
    {"highlight", 0, "REGEX", FOR_ALL, read_pattern, AT(highlight), "colour the matching frames"},
    {"reverse", 0, NULL, FOR_ALL, read_flag, AT(picture.reversed), "merge stacks from their leaves"},
    {"inverted", 0, NULL, FOR_ALL, read_flag, AT(picture.inverted),
     "draw an icicle graph, from the top down"},
    {"width", 0, "PIXELS", FOR_ALL, read_number, AT(picture.width), "the width; 830 fits a pull request", 400,
     16000},
    {"minwidth", 0, "PIXELS", FOR_ALL, read_minwidth, AT(picture),
     "leave out narrower boxes; a percentage works too"},
    {"scale", 0, "FACTOR", FOR_ALL, read_number, AT(scale), "the PNG's pixel density; 2 by default", 0.25, 8},
    {"font", 0, "FONT", FOR_ALL, read_argument, AT(font), "a font family or a font file"},

    {.help = "General"},
    {"jobs", 'j', "N", FOR_ALL, read_number, AT(jobs), "threads to use; all cores by default", 1, 1024},
    {"help", 'h', NULL, FOR_ALL, read_flag, AT(wants_help), "print this help"},
    {"version", 0, NULL, FOR_ALL, read_flag, AT(wants_version), "print the version"},
};

const size_t option_row_count = COUNT_OF(option_rows);
