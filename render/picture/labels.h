/* Fits a name into a box, giving up the least meaning: package, signature, then words of the class. */
#pragma once

#include "base/text.h"
#include "render/picture/typeset.h"

enum {
    LEAST_LETTERS = 4,   /* less of a name means nothing */
    LONGEST_LABEL = 400, /* no box holds more, so no more of a name is tried */
};

struct label {
    const char *name;
    bool java;
    unsigned more_frames; /* folded into the same box */
};

/* Draws nothing where nothing that fits would mean anything. A tall enough box may take two lines. */
void draw_label(struct canvas *canvas, struct rect box, struct label label, uint32_t ink);

/* Set `text` to the most of a name that fits on one line. */
void shorten_name(struct text *text, const struct canvas *canvas, struct label label, struct text_style style,
                  double width);
