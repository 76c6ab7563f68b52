#include "base/needles.h"

#include <string.h>

void needles_add(struct needles *needles, const char *text)
{
    uint32_t bit = 1U << needles->count;
    needles->texts[needles->count++] = text;
    size_t length = strlen(text);
    for (size_t place = 0; place < 3; place++) {
        if (length + place >= 3)
            needles->endings[(uint8_t)text[length + place - 3]][place] |= bit;
        for (int any = 0; length + place < 3 && any <= UINT8_MAX; any++)
            needles->endings[any][place] |= bit;
    }
}

uint32_t needles_in(const struct needles *needles, const char *text)
{
    /* A needle shorter than three has every byte before it, even the NUL. */
    uint32_t one = needles->endings[0][0], two = needles->endings[0][1], found = needles->endings[0][2];
    for (const char *at = text; *at; at++) {
        const uint32_t *ending = needles->endings[(uint8_t)*at];
        found |= two & ending[2];
        two = one & ending[1];
        one = ending[0];
    }
    for (uint32_t left = found; left; left &= left - 1)
        if (!strstr(text, needles->texts[__builtin_ctz(left)]))
            found ^= left & -left;
    return found;
}
