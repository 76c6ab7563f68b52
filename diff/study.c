#include "diff/study.h"

int study_run(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
              struct study_options options, struct error *err)
{
    *study = (struct study){0};
    if (plan_make(&study->plan, catalog, sides, side_count, options.measures, err) < 0 ||
        tree_build(&study->tree, catalog, &study->plan, options.build, err) < 0)
        return -1;
    return result_make(&study->result, &study->tree, sides, options.result, err);
}

void study_free(struct study *study)
{
    result_free(&study->result);
    tree_free(&study->tree);
    plan_free(&study->plan);
}
