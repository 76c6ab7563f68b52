#include "tree/path/polls.h"

#include <math.h>

/* Of three like sleeps, each is a third. In a back-off the last is half, and would end with anything. */
static const double longest_share = 0.4;

/* A socket's waits are timed too, but it is data that ends them. */
static bool is_sleep_like(const struct spans *spans, const struct span *span, const struct span *wait)
{
    return span_is_wait(span) && spans_share_site(spans, span, wait) &&
           (span_stack(spans, span)->traits & (TRAIT_TIMED | TRAIT_HELD_UP)) == TRAIT_TIMED;
}

/* The sleep before or after this one, with no more than a look between them; or NULL. */
static const struct span *neighbour(const struct spans *spans, const struct thread_spans *thread,
                                    const struct span *wait, int direction)
{
    const struct span *bound = direction < 0 ? thread->spans.items : &ARRAY_LAST(thread->spans);
    double paused_ms = 0;
    for (const struct span *span = wait; span != bound;) {
        span += direction;
        if (span->kind == SPAN_PAUSED)
            paused_ms += span->end_ms - span->start_ms;
        if (fmaxf(span->start_ms - wait->end_ms, wait->start_ms - span->end_ms) > spans->slack_ms + paused_ms)
            break;
        if (span_is_wait(span))
            return is_sleep_like(spans, span, wait) ? span : NULL;
    }
    return NULL;
}

double poll_began(const struct spans *spans, const struct thread_spans *thread, const struct span *wait)
{
    if (!is_sleep_like(spans, wait, wait))
        return INFINITY;
    const struct span *first = wait;
    for (const struct span *earlier; (earlier = neighbour(spans, thread, first, -1));)
        first = earlier;
    bool is_loop = wait->end_ms - wait->start_ms <= longest_share * (wait->end_ms - first->start_ms);
    return is_loop ? first->start_ms : INFINITY;
}

bool poll_goes_on(const struct spans *spans, const struct thread_spans *thread, const struct span *wait)
{
    return neighbour(spans, thread, wait, 1);
}

bool poll_was_cut(const struct spans *spans, const struct thread_spans *thread, const struct span *wait)
{
    const struct span *earlier =
        isfinite(poll_began(spans, thread, wait)) ? neighbour(spans, thread, wait, -1) : NULL;
    return earlier &&
           wait->end_ms - wait->start_ms + 2 * spans->tick_ms < earlier->end_ms - earlier->start_ms;
}
