#include "parse/jfr/interval.h"

#include <math.h>

/* Linux is built with one of these, at 1000, 300, 250 or 100 Hz. */
static const double ticks_ms[] = {1, 10.0 / 3, 4, 10};

/* A thread's samples are a tick apart to within this share, when it has a CPU to itself. */
static const double jitter = 0.05;

/* A late signal makes the next gap short, but such gaps scatter, where those of a true interval would gather.
 */
enum { LEAST_GAPS = 10 };
static const double least_lead_over_stated = 3, least_share_of_shorter = 0.5;

static bool comes_by_ticks(const struct run *run, double tick_ms)
{
    double of_a_tick = 0, as_stated = 0, shorter = 0;
    ARRAY_EACH (lane, run->trace.lanes) {
        for (size_t i = 1; i < lane->samples.count; i++) {
            double gap_ms = lane->samples.items[i].start_ms - lane->samples.items[i - 1].start_ms;
            of_a_tick += fabs(gap_ms - tick_ms) <= jitter * tick_ms;
            as_stated += fabs(gap_ms - run->header.interval_ms) <= jitter * tick_ms;
            shorter += gap_ms < (1 - jitter) * tick_ms;
        }
    }
    return of_a_tick >= LEAST_GAPS && of_a_tick >= least_lead_over_stated * as_stated &&
           of_a_tick >= least_share_of_shorter * shorter;
}

double delivered_interval_ms(const struct run *run)
{
    for (size_t i = 0; i < COUNT_OF(ticks_ms) && run->header.interval_ms; i++)
        if (ticks_ms[i] > run->header.interval_ms && comes_by_ticks(run, ticks_ms[i]))
            return ticks_ms[i];
    return run->header.interval_ms;
}
