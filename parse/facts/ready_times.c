/* The container's start and the pod's Ready, as `kubectl -o jsonpath` prints them: two timestamps a run. */
#include "base/text.h"
#include "base/timestamp.h"
#include "parse/formats.h"
#include "parse/lines.h"

#define SEPARATORS " \t,'\""

struct pairing {
    struct facts *facts;
    bool has_first;
    double first;
};

static const char *read_line(void *context, char *line)
{
    struct pairing *pairing = context;
    for (const char *at = line; *(at += strspn(at, SEPARATORS));) {
        double seconds;
        if (!(at = timestamp_parse(at, &seconds)))
            return "this is not a time such as 2027-01-02T10:00:43Z; keep only the container's start and the "
                   "pod's Ready";
        if (pairing->has_first && seconds < pairing->first)
            return "Ready comes before the container's start, as after a restart; give the start first, from "
                   "a pod that did not restart";
        if (pairing->has_first)
            facts_observe(pairing->facts, FACT_READY_SECONDS, FROM_POD, seconds - pairing->first);
        pairing->has_first = !pairing->has_first;
        pairing->first = seconds;
    }
    return NULL;
}

static int read_ready_times(struct source *source, const struct read_options *options,
                            struct recording *recording, struct error *err)
{
    struct pairing pairing = {&recording->facts};
    if (lines_read(source, recording->path, read_line, &pairing, err) < 0)
        return -1;
    return pairing.has_first ? error_set(err,
                                         "%s: a time lacks its partner; each run needs the container's start "
                                         "and the pod's Ready",
                                         recording->path)
                             : 0;
}

/* A file with one time is a note of when something happened, and not for jflame. */
const struct reader ready_times_reader = {
    .signature = "\\A(?:[\\s" SEPARATORS "]*+\\d{4}-\\d\\d-\\d\\d[Tt ][\\d:]++(?:[.,]\\d++)? "
                 "?(?:Z|[-+]\\d\\d(?::?\\d\\d)?)){2,}+[\\s" SEPARATORS "]*\\z",
    .read = read_ready_times,
};
