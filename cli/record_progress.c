#include "cli/record_progress.h"

#include <math.h>
#include <stdio.h>

#include "cli/messages.h"
#include "diff/words/figures.h"

void clear_record_progress(void)
{
    fputs("\r\033[K", stderr);
}

void show_time_left(double ms)
{
    double seconds = ceil(ms / 1000);
    if (isfinite(seconds))
        fprintf(stderr, "; at most %.0f:%02.0f left", floor(seconds / 60), fmod(seconds, 60));
}

void show_record_progress(const struct experiment *experiment)
{
    clear_record_progress();
    fprintf(stderr, "Starts a side: %zu timed, %zu profiled", experiment_timed_rounds(experiment),
            experiment->rounds[ROUND_PROFILED] + experiment->rounds[ROUND_LOADED]);
    struct pairs pairs = experiment_estimate(experiment);
    if (pairs.count > 1)
        fprintf(stderr, "; %+.1f%% ± %.1f%%", 100 * expm1(pairs.difference),
                100 * pairs_margin(&pairs, outside_interval));
    show_time_left(experiment_time_left_ms(experiment));
}

void print_ending(const struct experiment *experiment)
{
    static const char *const reasons[] = {
        [ENDING_NOT_YET] = ", until interrupted",
        [ENDING_CHANGE_IS_CLEAR] = ", until the size of the change was clear",
        [ENDING_NO_CHANGE] = ", until any change was under 1%",
        [ENDING_LIMITS_DECIDED] = ", until the limits were decided",
        [ENDING_RUNS_DONE] = "",
        [ENDING_BUDGET_SPENT] = ", until --budget was spent",
    };
    printf("Timed %s%s in %s%s.\n\n", counted((double)experiment_timed_rounds(experiment), "start").text,
           experiment->options.variants->count > 1 ? " a side" : "",
           amount(now_ms() - experiment->begin_ms, UNIT_MS).text, reasons[experiment->ending]);
}

void print_last_lines(const struct rig *rig)
{
    ARRAY_EACH (line, rig->last_lines)
        fprintf(stderr, "| %s\n", *line);
}

int status_after(int interruption, int status, const struct error *err)
{
    enum { KILLED_BY_SIGNAL = 128 };
    if (interruption && status < 0)
        print_diagnostic(err->message);
    return interruption ? KILLED_BY_SIGNAL + interruption : status;
}
