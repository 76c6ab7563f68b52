#include "tree/path/walk.h"

#include <math.h>

#include "tree/path/polls.h"

/*
 * The other thread is followed to before the wait began, but by no more than this many times the wait's
 * length. Where two threads arrive nearly together, chance decides which waits, and must not decide the whole
 * path.
 */
static const double reach_in_waits = 3;

/* A thread that waits for the current one. */
struct level {
    const struct span *wait; /* NULL for the startup thread's last park */
    uint32_t stack;          /* that the other thread's will stand on, or NO_STACK */
    double since_ms;         /* from which it has waited */
    double floor_ms;         /* at which the path goes back to it at the latest */
    uint32_t footing;        /* its own */
};

struct walker {
    struct inquest inquest; /* whose waiters are parallel to the levels */
    ARRAY(struct level) levels;
    const struct thread_spans *thread;
    uint32_t footing;
    double time_ms;
    int moves; /* between threads, since time last went back */
    bool has_virtual_threads;
    struct path path;
};

static double floor_of(const struct walker *walker)
{
    return walker->levels.count ? ARRAY_LAST(walker->levels).floor_ms : 0;
}

/* Give the time back to `from_ms` to a span, or without one to a gap in this state. */
static void add_piece(struct walker *walker, uint32_t footing, const struct span *span, enum gap gap,
                      enum state state, double from_ms)
{
    double by_state[STATE_COUNT] = {0}, length_ms = walker->time_ms - from_ms;
    if (length_ms <= 0)
        return;
    if (span)
        span_split(span, length_ms, by_state);
    else
        by_state[state] = length_ms;
    for (enum state part = 0; part < STATE_COUNT; part++)
        if (by_state[part])
            ARRAY_PUSH(walker->path.pieces,
                       (struct path_piece){footing, span ? span->stack : NO_STACK, gap, part, by_state[part],
                                           (float)from_ms, (float)walker->time_ms});
    walker->time_ms = from_ms;
    walker->moves = 0;
}

static void add_span(struct walker *walker, const struct span *span, enum gap gap, double from_ms)
{
    add_piece(walker, walker->footing, span, gap, STATE_WAITING, fmax(from_ms, floor_of(walker)));
}

static void add_unsampled(struct walker *walker, double from_ms)
{
    add_piece(walker, walker->footing, NULL, GAP_UNSAMPLED, STATE_RUNNING, fmax(from_ms, floor_of(walker)));
}

static void go_back_to_waiter(struct walker *walker)
{
    walker->thread = walker->inquest.waiters.items[--walker->inquest.waiters.count];
    walker->footing = walker->levels.items[--walker->levels.count].footing;
}

/* The top level's thread is now waiting for this one. */
static void stand_on_top(struct walker *walker, const struct thread_spans *thread)
{
    const struct level *top = &ARRAY_LAST(walker->levels);
    ARRAY_PUSH(walker->path.footings, (struct footing){top->footing, top->stack, thread->frame});
    walker->footing = (uint32_t)walker->path.footings.count - 1;
    walker->thread = thread;
}

static void push_level(struct walker *walker, struct level level)
{
    level.floor_ms = fmax(level.floor_ms, floor_of(walker));
    level.footing = walker->footing;
    ARRAY_PUSH(walker->levels, level);
    ARRAY_PUSH(walker->inquest.waiters, walker->thread);
}

/* Returns false if the thread is not one of those that wait further on. */
static bool return_to(struct walker *walker, const struct thread_spans *thread)
{
    size_t level = walker->levels.count;
    while (level && walker->inquest.waiters.items[level - 1] != thread)
        level--;
    while (level && walker->levels.count >= level)
        go_back_to_waiter(walker);
    return level;
}

/* Threads that wake each other within one tick could send the walk round in a circle. */
static bool may_move(struct walker *walker)
{
    enum { MOST_MOVES = 16 };
    return walker->moves++ < MOST_MOVES;
}

static enum gap unseen_gap(const struct walker *walker, const struct span *wait, double from_ms)
{
    const struct spans *spans = walker->inquest.spans;
    if (wait->kind != SPAN_AWAITS || walker->time_ms - from_ms <= spans->slack_ms)
        return GAP_NONE;
    return walker->has_virtual_threads && spans->has_ticks ? GAP_VIRTUAL : GAP_UNSEEN;
}

/* The current thread has nothing to do, though another waits: that wait's cause is not to be seen. */
static void pass_idleness(struct walker *walker, const struct span *idle)
{
    const struct level *top = &ARRAY_LAST(walker->levels);
    if (!top->wait || walker->time_ms <= top->since_ms + walker->inquest.spans->tick_ms) {
        if (!top->wait && walker->moves) /* or the same thread would be chosen again */
            add_span(walker, idle, GAP_NONE,
                     fmax(idle->start_ms, walker->time_ms - walker->inquest.spans->tick_ms));
        go_back_to_waiter(walker);
        return;
    }
    double from_ms = fmax(fmax(idle->start_ms, top->since_ms), top->floor_ms);
    uint32_t site = span_stack(walker->inquest.spans, idle)->site;
    if (site != INTERN_NONE &&
        walker->inquest.spans->stacks.catalog->spellings.items[site].origin == ORIGIN_OWN)
        add_span(walker, idle, unseen_gap(walker, idle, from_ms), from_ms);
    else
        add_piece(walker, top->footing, top->wait, unseen_gap(walker, top->wait, from_ms), STATE_WAITING,
                  from_ms);
}

static bool is_own_timed_wait(const struct spans *spans, const struct span *wait)
{
    const struct traced_stack *stack = span_stack(spans, wait);
    return spans->has_ticks && stack->traits & TRAIT_TIMED && !(stack->clues & CLUE_AWAITS_TASK) &&
           stack->site != INTERN_NONE &&
           spans->stacks.catalog->spellings.items[stack->site].origin == ORIGIN_OWN;
}

/* A waiting thread may wake to look, and wait on. */
static double whole_length_of(const struct thread_spans *thread, const struct span *wait)
{
    const struct span *first = wait;
    while (first > thread->spans.items && first[-1].stack == wait->stack && first[-1].kind == wait->kind)
        first--;
    return wait->end_ms - first->start_ms;
}

/* Returns false if the wait ends no loop of sleeps, or no thread can be seen to have ended that. */
static bool follow_poll(struct walker *walker, const struct span *wait)
{
    const struct spans *spans = walker->inquest.spans;
    double began_ms =
        poll_goes_on(spans, walker->thread, wait) ? INFINITY : poll_began(spans, walker->thread, wait);
    struct ender polled = isfinite(began_ms) && may_move(walker)
                              ? find_polled(&walker->inquest, walker->thread, wait, began_ms)
                              : (struct ender){0};
    if (!polled.thread)
        return false;
    add_span(walker, wait, GAP_NONE, fmax(polled.time_ms, wait->start_ms));
    if (!return_to(walker, polled.thread)) {
        push_level(walker, (struct level){wait, wait->stack, began_ms, began_ms});
        stand_on_top(walker, polled.thread);
    }
    return true;
}

static void follow_wait(struct walker *walker, const struct span *wait)
{
    const struct spans *spans = walker->inquest.spans;
    bool at_ready = walker->time_ms == walker->inquest.bounds->ready_ms;
    bool at_its_end = walker->time_ms + (at_ready ? spans->slack_ms : spans->tick_ms) >= wait->end_ms,
         in_last_park = walker->levels.count == 1 && !walker->levels.items->wait;
    uint32_t site = span_stack(spans, wait)->site;
    bool is_own = site != INTERN_NONE && spans->stacks.catalog->spellings.items[site].origin == ORIGIN_OWN;
    struct ender ender = {0};
    if ((wait->kind == SPAN_AWAITS || walker->levels.count) && at_its_end &&
        (is_own || !in_last_park || span_stack(spans, wait)->clues & CLUE_AWAITS_TASK) && may_move(walker))
        ender = find_wait_ender(&walker->inquest, walker->thread, wait);
    if (ender.thread == walker->thread || (!ender.thread && is_own_timed_wait(spans, wait))) {
        add_span(walker, wait, GAP_NONE, wait->start_ms);
    } else if (ender.thread) {
        add_span(walker, wait, GAP_NONE, fmax(ender.time_ms, wait->start_ms));
        if (walker->time_ms <= wait->start_ms || return_to(walker, ender.thread))
            return;
        /* A pool's thread that merely got a task is not worth a place in the stack. */
        if (!walker->levels.count || (is_own && wait->kind == SPAN_AWAITS) ||
            span_stack(spans, wait)->clues & CLUE_AWAITS_TASK)
            push_level(walker, (struct level){wait, wait->stack, wait->start_ms,
                                              wait->end_ms - (1 + reach_in_waits) *
                                                                 whole_length_of(walker->thread, wait)});
        stand_on_top(walker, ender.thread);
    } else if (walker->levels.count) {
        pass_idleness(walker, wait);
    } else {
        add_span(walker, wait, unseen_gap(walker, wait, wait->start_ms), wait->start_ms);
    }
}

static void follow_start_of_thread(struct walker *walker)
{
    bool in_last_park = !ARRAY_LAST(walker->levels).wait;
    struct ender starter = may_move(walker) ? find_starter(&walker->inquest, walker->thread, walker->time_ms)
                                            : (struct ender){0};
    if (starter.thread && !walker->inquest.spans->has_ticks)
        add_unsampled(walker, starter.time_ms);
    if (!starter.thread || (in_last_park && starter.thread->role == ROLE_STARTUP))
        go_back_to_waiter(walker);
    else if (!return_to(walker, starter.thread))
        stand_on_top(walker, starter.thread);
}

static void follow_last_park(struct walker *walker)
{
    const struct spans *spans = walker->inquest.spans;
    double park_ms = walker->inquest.bounds->park_ms;
    struct ender worker =
        may_move(walker) ? find_last_worker(&walker->inquest, walker->time_ms) : (struct ender){0};
    double from_ms = worker.thread ? worker.time_ms : park_ms;
    const struct span *park = span_before(walker->thread, walker->time_ms);
    if (park && park->end_ms >= walker->time_ms && park->kind == SPAN_SLEEPS &&
        !(span_stack(spans, park)->traits & TRAIT_AFTER_READY) &&
        park->end_ms + spans->slack_ms < spans->recording->end_ms)
        add_span(walker, park, GAP_NONE, from_ms);
    else if (spans->has_ticks)
        add_piece(walker, 0, NULL, GAP_PROBE, STATE_WAITING, from_ms);
    else
        add_unsampled(walker, from_ms);
    if (worker.thread) {
        /* Whether Ready or the end of the loop comes first is chance, so both must look alike. */
        bool polls = park && isfinite(poll_began(spans, walker->thread, park));
        push_level(walker, (struct level){NULL, polls ? park->stack : NO_STACK, park_ms, park_ms});
        stand_on_top(walker, worker.thread);
    }
}

static void follow_span(struct walker *walker, const struct span *span)
{
    if (span_is_wait(span) && follow_poll(walker, span))
        return;
    if (span_is_rest(span))
        follow_wait(walker, span);
    else
        add_span(walker, span, GAP_NONE, span->start_ms);
}

static void step(struct walker *walker)
{
    const struct span *span = span_before(walker->thread, walker->time_ms);
    if (walker->levels.count && walker->time_ms <= floor_of(walker))
        go_back_to_waiter(walker);
    else if (!walker->levels.count && walker->time_ms > walker->inquest.bounds->park_ms)
        follow_last_park(walker);
    else if (!span && walker->levels.count)
        follow_start_of_thread(walker);
    else if (!span || span->end_ms < walker->time_ms)
        add_unsampled(walker, span ? span->end_ms : 0);
    else
        follow_span(walker, span);
}

static bool has_virtual_threads(const struct spans *spans)
{
    ARRAY_EACH (stack, spans->stacks.all)
        if (stack->clues & CLUE_VIRTUAL)
            return true;
    return false;
}

struct path path_walk(const struct spans *spans, const struct bounds *bounds, struct votes *votes)
{
    struct walker walker = {{spans, bounds, votes},
                            .thread = spans->startup,
                            .time_ms = bounds->ready_ms + bounds->overdue_ms,
                            .has_virtual_threads = has_virtual_threads(spans)};
    ARRAY_PUSH(walker.path.footings, (struct footing){0, NO_STACK, spans->startup->frame});
    add_piece(&walker, 0, NULL, GAP_OVERDUE, STATE_WAITING, bounds->ready_ms);
    double first_ms =
        spans->startup->spans.count && spans->has_ticks ? fmax(spans->startup->spans.items->start_ms, 0) : 0;
    while (walker.time_ms > first_ms)
        step(&walker);
    add_piece(&walker, 0, NULL, GAP_LAUNCH, STATE_RUNNING, bounds->launch_ms);
    free(walker.levels.items);
    free((void *)walker.inquest.waiters.items);
    return walker.path;
}

void path_free(struct path *path)
{
    free(path->footings.items);
    free(path->pieces.items);
}
