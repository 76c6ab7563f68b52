#include "diff/history/follow.h"

#include "diff/history/methods.h"
#include "diff/history/regressions.h"
#include "diff/history/warm_up.h"

int history_follow(struct history *history, struct error *err)
{
    if (history_judge(history, err) < 0)
        return -1;
    history->warm_up = warm_up_judge(history);
    if (!history->warm_up.levelling)
        regressions_follow(history);
    methods_follow(history);
    return 0;
}
