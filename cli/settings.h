/* What the options that commands share have said. Its plain strings point into argv. */
#pragma once

#include "cli/option.h"
#include "diff/result.h"
#include "parse/reader.h"
#include "render/picture/scene.h"
#include "tree/build.h"

enum exit_status { EXIT_DONE, EXIT_OVER_LIMIT, EXIT_BAD_INPUT, EXIT_IN_DOUBT };

struct length {
    double number;
    bool is_percent; /* or else pixels */
};

struct idle {
    bool shown;
    pattern_list frames;
};

struct settings {
    argument_list arguments; /* those that are not options */
    argument_list given;     /* each option's name, and then the argument that held its value */
    bool wants_help, wants_version, quiet;
    argument_list outputs, labels;
    const char *format, *font, *image_url;
    int theme, jobs, skip, width;
    double scale;
    struct idle idle;
    struct length least_width;
    char *title, *subtitle;
    pattern_list focus, highlight;

    struct read_options read;
    struct naming_options naming;
    struct measure_options measures;
    struct build_options build;
    struct result_options result;
    struct picture_options picture;
};

struct settings settings_default(void);

/* Once the options are read, fill in what follows from them. It borrows from the settings. */
void settings_derive(struct settings *settings);
