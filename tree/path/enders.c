#include "tree/path/enders.h"

#include <math.h>

/* What a thread did as the wait ended, from the weakest sign to the strongest. */
enum sign { SIGN_NONE, SIGN_WORKED_ON, SIGN_WOKE, SIGN_RETURNED, SIGN_FINISHED, SIGN_COUNT };

/* A thread that worked straight on is chosen only where no other stirred. */
static const double sign_weights[SIGN_COUNT] = {0, 0.1, 1, 0.5, 1};

/* What a sign counts for if the thread did no work during the wait; with work all through it, 1. */
static const double weight_without_work = 0.2;

/* Frames that fit, or a thread that is known to wait for this one, count this many times. */
static const double fitting_factor = 2;

/* A call that lasted this many samples seldom returns at a given moment by chance. */
enum { LONG_CALL_SAMPLES = 30, LEAST_CALL_SAMPLES = 3 };

/* A probe sees Ready this much later; a pod's later still, by up to this share of the time since the park. */
static const double probe_delay_ms = 150, probe_delay_share = 0.25;

/* A moment at which some thread must have acted, known to lie between two times. */
struct moment {
    double earliest_ms, time_ms;
    double since_ms; /* for which it was awaited */
};

struct suspect {
    enum sign sign;
    double time_ms;
    const struct span *span; /* the last of its work */
};

static const struct span *next_span(const struct thread_spans *thread, const struct span *span)
{
    return span < &ARRAY_LAST(thread->spans) && span[1].start_ms <= span->end_ms ? span + 1 : NULL;
}

static enum sign sign_at_end_of(const struct spans *spans, const struct thread_spans *thread,
                                const struct span *span)
{
    const struct span *next = next_span(thread, span);
    if (!next && !spans->has_ticks && span_is_rest(span))
        return SIGN_WOKE;
    if (!next) /* unless it is the recording that ends */

        return !spans->has_ticks || span->end_ms + spans->tick_ms / 2 < spans->last_ms ? SIGN_FINISHED
                                                                                       : SIGN_NONE;
    if (span_is_wait(span) && span_is_wait(next) && spans_share_site(spans, span, next))
        return SIGN_WOKE;
    return span_is_rest(next) || (span_is_wait(span) && span_is_wait(next)) ? SIGN_FINISHED : SIGN_NONE;
}

static size_t common_depth(const struct catalog *catalog, const frame_list *a, const frame_list *b)
{
    size_t depth = 0;
    while (depth < a->count && depth < b->count &&
           frames_are_alike(catalog, a->items[depth], b->items[depth]))
        depth++;
    return depth;
}

/* Whether a call outside the JDK that had lasted up to `last` is gone by `later`. */
static bool long_call_returned(const struct spans *spans, const struct thread_spans *thread,
                               const struct span *last, const struct span *later)
{
    const struct catalog *catalog = spans->stacks.catalog;
    frame_list held = {0}, other = {0};
    traced_stacks_frames(&spans->stacks, last->stack, &held);
    double since_ms = last->end_ms - LONG_CALL_SAMPLES * spans->tick_ms;
    const struct span *first = last;
    for (; first > thread->spans.items && first->start_ms > since_ms; first--) {
        other.count = 0;
        traced_stacks_frames(&spans->stacks, first[-1].stack, &other);
        size_t depth = common_depth(catalog, &held, &other);
        held.count = depth > 1 ? depth : held.count; /* a stack that could not be walked says nothing */
    }
    other.count = 0;
    traced_stacks_frames(&spans->stacks, later->stack, &other);
    bool returned = false;
    for (size_t i = common_depth(catalog, &held, &other); i > 1 && i < held.count; i++)
        returned |= catalog->spellings.items[held.items[i]].origin > ORIGIN_JDK;
    free(held.items);
    free(other.items);
    return returned && last->end_ms - first->start_ms >= LEAST_CALL_SAMPLES * spans->tick_ms;
}

static struct suspect examine(const struct spans *spans, const struct thread_spans *thread,
                              struct moment moment)
{
    double from_ms = moment.earliest_ms - spans->slack_ms, to_ms = moment.time_ms + spans->slack_ms;
    const struct span *last = span_before(thread, to_ms), *first = span_before(thread, from_ms);
    struct suspect best = {SIGN_NONE};
    if (!last || last->end_ms < from_ms)
        return best;
    for (const struct span *span = first ? first : thread->spans.items; span <= last; span++) {
        /* The JDK's recorder sees every rest, so before one that follows a gap, the thread worked unsampled.
         */
        bool follows_gap = span > thread->spans.items && span[-1].end_ms < span->start_ms;
        if (follows_gap && span_is_rest(span) && !span_is_rest(span - 1) && span->start_ms >= from_ms)
            return (struct suspect){SIGN_FINISHED, span->start_ms, span - 1};
        /* A thread that only begins to work now was woken, and woke nobody. */
        if (span->end_ms < from_ms || span->end_ms > to_ms || span->start_ms > moment.time_ms)
            continue;
        enum sign sign = sign_at_end_of(spans, thread, span);
        if (sign > best.sign || (sign && sign == best.sign &&
                                 fabs(span->end_ms - moment.time_ms) < fabs(best.time_ms - moment.time_ms)))
            best = (struct suspect){sign, span->end_ms, span};
    }
    const struct span *now = span_before(thread, moment.time_ms);
    if (best.sign == SIGN_FINISHED || !now || span_is_rest(now) || now->end_ms < moment.time_ms)
        return best;
    if (first && first != last && !span_is_rest(first) && long_call_returned(spans, thread, first, last))
        return (struct suspect){SIGN_RETURNED, moment.time_ms, now};
    return best.sign || (span_is_wait(now) && now == last)
               ? best
               : (struct suspect){SIGN_WORKED_ON, moment.time_ms, now};
}

/* A timer wakes again and again, so its waking says little. */
static double weight_of_work(const struct thread_spans *thread, struct suspect suspect, struct moment moment)
{
    double worked_ms = 0, wakings = 0;
    for (const struct span *span = suspect.span + 1;
         span-- > thread->spans.items && span->end_ms > moment.since_ms;) {
        worked_ms += span_is_rest(span) ? 0 : span->end_ms - fmax(span->start_ms, moment.since_ms);
        wakings += span_is_wait(span);
    }
    if (suspect.sign == SIGN_WOKE)
        return weight_without_work / fmax(wakings, 1);
    double share = fmin(worked_ms / fmax(moment.time_ms - moment.since_ms, 1), 1);
    return weight_without_work + (1 - weight_without_work) * share;
}

static bool waits_further_on(const struct inquest *inquest, const struct thread_spans *thread)
{
    ARRAY_EACH (waiter, inquest->waiters)
        if (*waiter == thread)
            return true;
    return false;
}

static bool runs_java(const struct thread_spans *thread)
{
    return thread->role <= ROLE_APP && thread->spans.count;
}

static struct ender stated_ender(const struct spans *spans, const struct thread_spans *thread, double time_ms,
                                 bool of_start)
{
    const double rounding_ms = 1, reach_ms = spans->has_ticks ? spans->slack_ms : rounding_ms;
    const struct handover *handover =
        handover_to(&spans->recording->handovers, thread->id, of_start ? -INFINITY : time_ms - reach_ms,
                    time_ms + reach_ms, of_start);
    if (handover)
        ARRAY_EACH (giver, spans->threads)
            if (giver->id == handover->from && (runs_java(giver) || giver == thread))
                return (struct ender){giver, fmin(handover->time_ms, time_ms)};
    return (struct ender){0};
}

/* What a thread must show to have ended a wait. */
struct demand {
    uint8_t fitting; /* a clue that the right thread is likely to show */
    enum sign least;
    bool needs_majority; /* of the runs */
    bool needs_work;     /* for most of the wait */
};

static struct ender choose(const struct inquest *inquest, const struct thread_spans *waiter,
                           struct moment moment, uint32_t site, struct demand demand)
{
    const struct spans *spans = inquest->spans;
    const struct catalog *catalog = spans->stacks.catalog;
    struct ender best = {0};
    double best_score = 0;
    ARRAY_EACH (thread, spans->threads) {
        struct suspect suspect =
            thread != waiter && runs_java(thread) ? examine(spans, thread, moment) : (struct suspect){0};
        bool is_waiter = suspect.sign && waits_further_on(inquest, thread);
        /* A carrier is woken for any virtual thread, whose wait the recording lacks. */
        if (suspect.sign < (is_waiter ? SIGN_WORKED_ON : demand.least) ||
            (waiter->carries_virtual && !is_waiter))
            continue;
        double distance_ms =
            fmax(fmax(moment.earliest_ms - suspect.time_ms, suspect.time_ms - moment.time_ms), 0);
        double score =
            is_waiter ? fitting_factor : sign_weights[suspect.sign] * weight_of_work(thread, suspect, moment);
        score *= (span_stack(spans, suspect.span)->clues & demand.fitting ? fitting_factor : 1) /
                 (1 + distance_ms / spans->slack_ms);
        double agreement =
            votes_agreement(inquest->votes, frame_name(catalog, site), frame_name(catalog, thread->frame));
        if (!is_waiter && ((demand.needs_majority && agreement <= 0.5) ||
                           (demand.needs_work && weight_of_work(thread, suspect, moment) < 0.5)))
            continue;
        if (score * agreement * agreement > best_score) {
            best_score = score * agreement * agreement;
            best = (struct ender){thread, fmin(suspect.time_ms, moment.time_ms)};
        }
    }
    return best;
}

struct ender find_wait_ender(const struct inquest *inquest, const struct thread_spans *waiter,
                             const struct span *wait)
{
    const struct spans *spans = inquest->spans;
    const struct traced_stack *stack = span_stack(spans, wait);
    struct ender stated = stated_ender(spans, waiter, wait->end_ms, false);
    if (stated.thread)
        return stated;
    bool may_time_out = spans->has_ticks && stack->traits & TRAIT_TIMED && !(stack->clues & CLUE_AWAITS_TASK);
    /* A wait that can time out, or that the network can end, needs no thread to end it. */
    bool listens = wait->kind == SPAN_LISTENS;
    return choose(inquest, waiter, (struct moment){wait->seen_ms, wait->end_ms, wait->start_ms}, stack->site,
                  (struct demand){stack->clues & CLUE_AWAITS_TASK ? CLUE_RUNS_TASK : 0,
                                  may_time_out || listens ? SIGN_FINISHED : SIGN_WORKED_ON,
                                  may_time_out && !listens, listens});
}

struct ender find_polled(const struct inquest *inquest, const struct thread_spans *waiter,
                         const struct span *wait, double began_ms)
{
    /* Without a site, it shares its votes with the runs in which Ready came before the loop ended. */
    return choose(inquest, waiter, (struct moment){wait->start_ms, wait->end_ms, began_ms}, INTERN_NONE,
                  (struct demand){0, SIGN_RETURNED, .needs_majority = true, .needs_work = true});
}

struct ender find_starter(const struct inquest *inquest, const struct thread_spans *started, double time_ms)
{
    const struct spans *spans = inquest->spans;
    struct ender stated = stated_ender(spans, started, time_ms, true);
    if (stated.thread && stated.thread != started)
        return stated;
    return choose(inquest, started,
                  (struct moment){time_ms - spans->tick_ms, time_ms, time_ms - spans->slack_ms},
                  started->frame, (struct demand){CLUE_STARTS_THREAD, SIGN_WORKED_ON});
}

/* It answers the probe, if it belongs to the server or had nothing to do at about the park. */
static bool may_answer(const struct inquest *inquest, const struct thread_spans *thread)
{
    const struct span *span = span_before(thread, inquest->bounds->park_ms + inquest->spans->slack_ms);
    const struct span *earlier = span_before(thread, inquest->bounds->park_ms - inquest->spans->slack_ms);
    while (span && span != earlier && span > thread->spans.items && !span_is_rest(span))
        span--;
    return thread->listens || !span || span_is_rest(span);
}

struct ender find_last_worker(const struct inquest *inquest, double time_ms)
{
    const struct spans *spans = inquest->spans;
    const struct bounds *bounds = inquest->bounds;
    struct ender best = {0};
    double best_score = 0;
    ARRAY_EACH (thread, spans->threads) {
        const struct span *span =
            thread != spans->startup && runs_java(thread) ? span_before(thread, time_ms) : NULL;
        if (!span)
            continue;
        bool answers = may_answer(inquest, thread);
        double reach_ms = probe_delay_ms + (answers || bounds->left_to_others
                                                ? probe_delay_share * (bounds->ready_ms - bounds->park_ms)
                                                : 0);
        struct suspect suspect = examine(spans, thread, (struct moment){time_ms, time_ms});
        if (suspect.sign == SIGN_FINISHED && !span_is_rest(suspect.span) && suspect.span->start_ms < time_ms)
            span = suspect.span;
        while (span > thread->spans.items && span_is_rest(span) && span->start_ms > time_ms - reach_ms)
            span--;
        double ended_ms = fmin(span->end_ms, time_ms);
        if (span_is_rest(span) || ended_ms <= fmax(bounds->park_ms, time_ms - reach_ms))
            continue;
        enum sign sign = sign_at_end_of(spans, thread, span);
        bool finished = sign == SIGN_FINISHED && span->end_ms <= time_ms + spans->slack_ms;
        if (!finished && span_is_wait(span))
            continue;
        if (!finished && !answers && !bounds->left_to_others)
            continue;
        double agreement =
            votes_agreement(inquest->votes, "", frame_name(spans->stacks.catalog, thread->frame));
        double score = agreement *
                       sign_weights[finished || answers             ? SIGN_FINISHED
                                    : suspect.sign == SIGN_RETURNED ? SIGN_RETURNED
                                                                    : SIGN_WORKED_ON] /
                       (1 + (time_ms - ended_ms) / spans->slack_ms);
        if (score > best_score) {
            best_score = score;
            best = (struct ender){thread, ended_ms};
        }
    }
    return best;
}
