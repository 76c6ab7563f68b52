/* A parsed command line. Its plain strings point into argv. */
#pragma once

#include "diff/result.h"
#include "parse/reader.h"
#include "render/picture/scene.h"
#include "tree/build.h"

enum command { COMMAND_RENDER, COMMAND_DIFF, COMMAND_REPORT, COMMAND_COUNT };

enum exit_status { EXIT_DONE, EXIT_OVER_LIMIT, EXIT_BAD_INPUT };

typedef ARRAY(const char *) argument_list;

struct length {
    double number;
    bool is_percent; /* or else pixels */
};

struct settings {
    enum command command;
    argument_list paths[MAX_SIDES]; /* before and after --vs */
    bool has_vs, wants_help, wants_version, quiet, merge;
    argument_list outputs, labels;
    const char *format, *font, *image_url, *baseline;
    int theme;
    double jobs, skip, scale;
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

/* `arguments` start at the command's name. The caller frees the settings, even on failure. */
int settings_parse(struct settings *settings, enum command command, int count, char **arguments,
                   struct error *err);
void settings_free(struct settings *settings);
