#include "tree/path/votes.h"

#include "base/text.h"

/* Any thread of a pool may get the task, so numbers do not count. */
double votes_agreement(struct votes *votes, const char *waiting_site, const char *thread)
{
    struct text pair = {0};
    text_add_without_digits(&pair, waiting_site, strlen(waiting_site));
    text_put(&pair, ";");
    text_add_without_digits(&pair, thread, strlen(thread));
    uint32_t id = intern_add(&votes->pairs, pair.data, pair.length);
    free(pair.data);
    if (id == votes->counts.count)
        ARRAY_PUSH(votes->counts, (struct vote){0});
    struct vote *vote = &votes->counts.items[id];
    if (votes->closed)
        return (vote->runs ? vote->runs : 1) / (double)votes->runs;
    vote->runs += vote->last_run != votes->runs;
    vote->last_run = votes->runs;
    return 1;
}

void votes_init(struct votes *votes)
{
    *votes = (struct votes){0};
    intern_init(&votes->pairs);
}

void votes_free(struct votes *votes)
{
    intern_free(&votes->pairs);
    free(votes->counts.items);
}
