#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

void *memory_require(void *object)
{
    if (!object) {
        fputs("jflame: out of memory; give it more, or read fewer files at once\n", stderr);
        _Exit(2);
    }
    return object;
}

void *memory_zeroed(size_t count, size_t size)
{
    return memory_require(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return memory_require(reallocarray(block, count ? count : 1, size));
}

char *memory_copy_string(const char *string)
{
    return memory_require(strdup(string));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t doubled = *capacity ? *capacity * 2 : 8;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, *capacity, size);
}

void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

int memory_compare_ids(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

int memory_compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void string_list_free(string_list *list)
{
    ARRAY_EACH (string, *list)
        free(*string);
    free(list->items);
    *list = (string_list){0};
}
