/* What kubectl and curl print before the file that was asked for. */
#pragma once

#include <stddef.h>

/* How many bytes at the start of `head` are that; they end with a line. */
size_t preamble_length(const char *head, size_t length);
