#include "cli/analysis.h"

int analysis_run(struct analysis *analysis, const struct settings *settings, struct catalog *catalog,
                 const struct side *sides, int side_count, struct error *err)
{
    *analysis = (struct analysis){.settings = settings, .catalog = catalog};
    if (plan_make(&analysis->plan, catalog, sides, side_count, &settings->measures, err) < 0 ||
        tree_build(&analysis->tree, catalog, &analysis->plan, &settings->build, err) < 0)
        return -1;
    return result_make(&analysis->result, &analysis->tree, sides, &settings->result, err);
}

/* Reversing and focusing change the picture only: the verdict is always about whole stacks. */
int analysis_choose_view(struct analysis *analysis, struct error *err)
{
    const struct settings *settings = analysis->settings;
    struct build_options options = settings->build;
    options.reverse = settings->picture.reversed;
    options.focus = settings->focus.count ? &settings->focus : NULL;
    bool needs_own_tree = options.reverse || options.focus;
    analysis->view = needs_own_tree ? &analysis->view_tree : &analysis->tree;
    return needs_own_tree
               ? tree_build(&analysis->view_tree, analysis->catalog, &analysis->plan, &options, err)
               : 0;
}

void analysis_draw(struct analysis *analysis, struct fonts *fonts)
{
    analysis->picture =
        picture_lay_out(&analysis->result, analysis->view, &analysis->settings->picture, fonts);
}

void analysis_free(struct analysis *analysis)
{
    picture_free(&analysis->picture);
    result_free(&analysis->result);
    tree_free(&analysis->view_tree);
    tree_free(&analysis->tree);
    plan_free(&analysis->plan);
}
