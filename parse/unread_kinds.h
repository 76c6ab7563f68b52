/* Files that people bring and jflame does not read. */
#pragma once

#include <stddef.h>

/* What the file that starts so is, and how to get one that jflame reads; NULL if that is not known. */
const char *advice_on_unread_kind(const char *head, size_t length);
