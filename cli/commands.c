#include "cli/commands.h"

const struct command_row commands[COMMAND_COUNT] = {
    [COMMAND_RENDER] =
        {
            "render",
            "draw one side's flame graph and say where its time goes",
            "  jflame render PROFILE... [OPTION...]\n",
            "  jflame render startup.collapsed                 write startup.flame.png and .html\n"
            "  jflame render cpu.collapsed wall.collapsed --interval 10ms -o startup.svg\n",
            run_render,
        },
    [COMMAND_DIFF] =
        {
            "diff",
            "compare two sides and name what changed",
            "  jflame diff BEFORE AFTER [OPTION...]\n"
            "  jflame diff BEFORE... --vs AFTER... [OPTION...]\n"
            "  jflame diff TWO-COUNT-FILE [OPTION...]\n",
            "  jflame diff a.collapsed b.collapsed             write a-vs-b.flame.png and .html\n"
            "  jflame diff 2cpu/ 1cpu/ --interval 10ms         folders of repeated runs\n"
            "  jflame diff cold/ warm/ --view side-by-side -o warmup.png\n",
            run_diff,
        },
    [COMMAND_REPORT] =
        {
            "report",
            "follow many sides in order: nights, or amounts of warm-up",
            "  jflame report DIR -o OUTDIR [OPTION...]\n",
            "  jflame report nights/ -o report/ --fail-over 5%\n",
            run_report,
        },
};
