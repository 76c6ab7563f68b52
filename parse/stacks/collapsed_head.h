/* Tells collapsed stacks from prose, logs and lists, by the start of a file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool recognise_collapsed(const char *head, size_t length);
