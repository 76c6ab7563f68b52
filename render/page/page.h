/* A result as one HTML file: the answer as static HTML, then the whole tree and its viewer. */
#pragma once

#include "render/page/page_input.h"

void page_write(FILE *out, const struct page *page);
