/* Bytes that a page carries for its script: deflated, in base64, in an element that no browser runs. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/pipeline.h"

struct page_block {
    const char *key;
    const void *bytes;
    size_t length;
};

void page_blocks_write(FILE *out, const struct page_block *blocks, size_t count, struct cores *cores);
