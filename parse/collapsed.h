/* Collapsed stacks: `frame;frame;frame count`, a stack a line. */
#pragma once

#include "parse/reader.h"

extern const struct reader collapsed_reader;
