#include "render/markup.h"

#include <string.h>

void markup_escape(FILE *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        size_t plain = strcspn(text, special);
        fwrite(text, 1, plain, out);
        text += plain;
        if (*text)
            fputs(entities[strchr(special, *text++) - special], out);
    }
}
