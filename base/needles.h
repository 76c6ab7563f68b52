/* Finds which of a few fixed strings a short text holds, in one pass. Most texts hold none. */
#pragma once

#include <stdint.h>

enum { MOST_NEEDLES = 32 };

struct needles {
    const char *texts[MOST_NEEDLES];
    unsigned count;
    /* For each byte, the needles that can have it third from their end, second from it, and last. */
    uint32_t endings[UINT8_MAX + 1][3];
};

/* The needles start zeroed, and borrow the text. */
void needles_add(struct needles *needles, const char *text);

/* A bit for each needle that the text holds, in the order of adding. */
uint32_t needles_in(const struct needles *needles, const char *text);
