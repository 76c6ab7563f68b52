/* The files that a command writes. */
#pragma once

#include "cli/formats.h"

struct output {
    char *path;
    const struct format *format;
};

typedef ARRAY(struct output) output_list;

/* Those that -o names, or `stem`.flame.png and .html. It touches no file, so it can precede reading. */
int outputs_choose(output_list *outputs, const struct settings *settings, int side_count, const char *stem,
                   struct error *err);
void outputs_free(output_list *outputs);

bool outputs_need_fonts(const output_list *outputs);
bool outputs_use_stdout(const output_list *outputs);

bool output_is(const struct output *output, const char *format);

/* A new string, or NULL: the address at which a Markdown output finds the PNG of the same command. */
char *outputs_find_image(const output_list *outputs, const struct output *from,
                         const struct settings *settings);

typedef int output_writer(FILE *out, const struct output *output, void *context, struct error *err);

/* All or nothing. */
int outputs_deliver(const output_list *outputs, output_writer *write, void *context, struct error *err);

/* The same for an analysis. With `merge`, collapsed output sums the runs. */
int outputs_write(const output_list *outputs, struct analysis *analysis, struct fonts *fonts, bool merge,
                  struct error *err);

void outputs_print_names(const output_list *outputs);
