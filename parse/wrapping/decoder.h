/* Undoes one layer of a file, a piece at a time: zstd, gzip, or an encoding that has a byte-order mark. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct window {
    char *bytes;
    size_t size, used;
};

/* NULL if the data starts with no layer's mark. */
struct decoder *decoder_for(const char *head, size_t length);
void decoder_free(struct decoder *decoder);

/* Consumes from `input` and appends to `output`. Returns NULL, or why the data is bad. */
const char *decoder_decode(struct decoder *decoder, struct window *input, struct window *output);

/* Whether the data would be whole if it ended here. */
bool decoder_may_end(const struct decoder *decoder);

const char *decoder_name(const struct decoder *decoder);
