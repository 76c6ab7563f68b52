#include "cli/settings.h"

#include "base/platform.h"
#include "render/picture/picture.h"

struct settings settings_default(void)
{
    return (struct settings){
        .theme = -1,
        .jobs = cores_usable(),
        .width = PICTURE_WIDTH,
        .scale = 2,
        .least_width = {-1},
        .measures = {MEASURE_UNSTATED, UNIT_UNSTATED},
        .picture = {.coloring = COLOR_DEFAULT},
    };
}

void settings_derive(struct settings *settings)
{
    settings->result.skips_start = settings->read.from.ms > 0;
    settings->build.stacks.skip = (size_t)settings->skip;
    settings->build.show_idle = settings->idle.shown;
    settings->naming.idle = settings->idle.frames;
    struct picture_options *picture = &settings->picture;
    picture->width = settings->width;
    picture->title = settings->title;
    picture->subtitle = settings->subtitle;
    picture->theme = &themes[settings->theme < 0 ? THEME_LIGHT : settings->theme];
    picture->focused = settings->focus.count;
    picture->highlight = &settings->highlight;
    picture->least_width = settings->least_width.number;
    if (settings->least_width.is_percent)
        picture->least_width *= (picture->width - 2 * PICTURE_MARGIN) / 100;
}
