/* The bars and the strip above a page's explorer, for both widths and both themes. */
#pragma once

#include <stdio.h>

#include "render/picture/scene.h"

void page_bars_write(FILE *out, struct scene scene, struct fonts *fonts);
