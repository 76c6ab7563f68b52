#include "render/markup.h"

#include <stdlib.h>

void markup_add(struct text *markup, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    do {
        size_t plain = strcspn(text, special);
        text_add(markup, text, plain);
        text += plain;
        if (*text)
            text_put(markup, entities[strchr(special, *text++) - special]);
    } while (*text);
}

void markup_escape(FILE *out, const char *text)
{
    struct text markup = {0};
    markup_add(&markup, text);
    fputs(markup.data, out);
    free(markup.data);
}
