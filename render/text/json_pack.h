/* Jansson's json_pack, which ends the program if memory runs out. */
#pragma once

#include <jansson.h>

#include "base/memory.h"

#define JSON_PACK(...) ((json_t *)memory_require(json_pack(__VA_ARGS__)))
