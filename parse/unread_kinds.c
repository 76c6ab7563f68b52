#include "parse/unread_kinds.h"

#include "base/pattern.h"
#include "parse/lines.h"

/* The first whose signature matches counts. */
static const struct {
    const char *signature, *advice;
} kinds[] = {
    {"--- Execution profile ---", "this is async-profiler's text summary, not collapsed stacks; record with "
                                  "`collapsed`, or to a file named *.collapsed"},
    {"\\APK\\x03\\x04|\\A(?s:.{257})ustar",
     "this is a zip, a jar or a tar; jflame reads an archive from a file that is named like one, such as "
     "runs.zip, and not from a pipe"},
    {"\\A(?:\\xfd7zXZ|BZh\\d1AY|\\x04\\x22\\x4d\\x18|7z\\xbc\\xaf|Rar!)",
     "this is packed with xz, bzip2, lz4, 7z or rar; unpack it, or use gzip or zstd"},
    {"\\APERFILE2", "this is perf's own recording; give jflame the output of `perf script -i` on it"},
    {"\\AJAVA PROFILE 1",
     "this is a heap dump, which has no samples; record a profile, as in docs/recording.md"},
    {"\\A(?:\\x89PNG|\\xff\\xd8\\xff|GIF8|%PDF)",
     "this is a picture; give jflame the profile that it was drawn from"},
    {"\\A\\s*<(?:\\?xml|!DOCTYPE svg|svg)(?s:.*?)%; [-+]?[\\d.]+%\\)",
     "this flame graph is a difference of two profiles; give jflame the two profiles"},
    {"\\A\\s*<(?:\\?xml|!DOCTYPE svg|svg)(?s:.*?)(?:<svg|xmlns=\"http://www.w3.org/2000/svg)",
     "this is an SVG, but no plain flame graph from flamegraph.pl or inferno; give jflame the profile that "
     "it was drawn from"},
    {"\\A\\s*<(?i:!DOCTYPE html|html)", "this is a web page, but no flame graph from async-profiler; if it "
                                        "was downloaded, check that it is not a login or an error page"},
    {"\\A\\s*\\{\\s*\"resource_?[Pp]rofiles\"", "this is OTLP as JSON; export it as protobuf"},
    {"\\A\\s*\\{\\s*\"(?:threadDump|threads)\"",
     "this is a thread dump as JSON; save a series from `jstack` or `jcmd PID Thread.print`"},
    {"\\A\\s*(?:\\{\\s*\"|\\[\\s*\\{)", "this is JSON, but not a pod, Spring's startup steps or speedscope's "
                                        "format; docs/inputs.md lists what jflame reads"},
    {"\\A\\s*```", "this is Markdown; remove the lines of backticks around the content"},
    {"^\\S+ Full thread dump ",
     "these are thread dumps with a prefix on each line; save them again without it"},
    {"^0SECTION +TITLE", "this is an OpenJ9 javacore; record a profile with async-profiler instead"},
    {"^# Samples: .* of event", "this is the output of `perf report`; give jflame that of `perf script`"},
    {"\\A(?:heap profile: |--- (?:contention|mutex|heapz|threadz)|(?:goroutine|threadcreate) profile: "
     "|\\x00{8}\\x03\\x00{7}|\\x00{4}\\x03\\x00{3}[\\x00\\x01]\\x00{3})",
     "this is one of pprof's older formats; convert it with `pprof -proto`"},
    {"\\[(?:Full )?GC(?: \\(| pause| \\d| \\[)|^CommandLine flags: -XX",
     "this is a GC log in the format of JDK 8, which is no profile; jflame reads that of -Xlog:gc*, and "
     "collections from JFR"},
    {"\\x00", "this is binary data of no kind that jflame reads; give it JFR, pprof, or collapsed stacks "
              "saved as UTF-8"},
    {"\\A[^\\n]*\\r[^\\n]+\\z", lone_carriage_returns},
    {"\\xc2\\xa0", "this is text with no-break spaces, as if copied from a web page; give jflame the "
                   "original profile or log"},
};

const char *advice_on_unread_kind(const char *head, size_t length)
{
    const char *advice = NULL;
    for (size_t i = 0; !advice && i < COUNT_OF(kinds); i++) {
        struct pattern *signature = pattern_compile_for_bytes(kinds[i].signature);
        advice = pattern_finds_in_bytes(signature, head, length) ? kinds[i].advice : NULL;
        pattern_free(signature);
    }
    return advice;
}
