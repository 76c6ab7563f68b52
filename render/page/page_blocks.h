/* Bytes that a page carries for its script: deflated, in base64, in an element that no browser runs. */
#pragma once

#include <stdio.h>

#include "base/pipeline.h"
#include "render/page/page_tree.h"

/* Blocks are filled and packed side by side. */
struct page_blocks {
    const char *const *keys;
    size_t count;
    byte_list (*fill)(void *context, size_t block); /* hands the bytes over */
    void *context;
};

void page_blocks_write(FILE *out, struct page_blocks blocks, struct cores *cores);
