#include "cli/analysis.h"

#include "render/picture/fold.h"
#include "render/timeline/course.h"

struct study_options analysis_options(const struct settings *settings)
{
    return (struct study_options){&settings->measures, &settings->build, &settings->result};
}

int analysis_run(struct analysis *analysis, const struct settings *settings, struct catalog *catalog,
                 const struct side *sides, int side_count, struct error *err)
{
    *analysis = (struct analysis){.settings = settings, .catalog = catalog};
    return study_run(&analysis->study, catalog, sides, side_count, analysis_options(settings), err);
}

/* Reversing and focusing change the picture only: the verdict is always about whole stacks. */
int analysis_choose_view(struct analysis *analysis, struct error *err)
{
    const struct settings *settings = analysis->settings;
    if (settings->picture.view == VIEW_TIMELINE && !tree_has_course(&analysis->study.tree))
        return error_set(err, "--view timeline: these profiles do not say when each sample was taken; give "
                              "JFR files, or leave the option out");
    struct build_options options = settings->build;
    options.reverse = settings->picture.reversed;
    options.focus = settings->focus.count ? &settings->focus : NULL;
    options.least_share = fold_least_share(&analysis->study.result, &settings->picture);
    options.measure = analysis->study.result.measure;
    bool needs_own_tree = options.reverse || options.focus;
    analysis->view = needs_own_tree ? &analysis->view_tree : &analysis->study.tree;
    return needs_own_tree
               ? tree_build(&analysis->view_tree, analysis->catalog, &analysis->study.plan, &options, err)
               : 0;
}

void analysis_draw(struct analysis *analysis, struct fonts *fonts, bool with_tooltips)
{
    struct picture_options options = analysis->settings->picture;
    options.without_tooltips = !with_tooltips;
    analysis->picture = picture_lay_out(&analysis->study.result, analysis->view, &options, fonts);
}

void analysis_free(struct analysis *analysis)
{
    picture_free(&analysis->picture);
    tree_free(&analysis->view_tree);
    study_free(&analysis->study);
}
