#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/platform.h"

void *memory_require(void *object)
{
    if (!object) {
        fputs("jflame: out of memory; give it more, or read fewer files at once\n", stderr);
        _Exit(2);
    }
    return object;
}

enum {
    /* An array between these sizes leaps to the largest block. Room that is never touched costs nothing. */
    LEAP_FROM = HUGE_PAGE / 2,
    LEAP_UNTIL = LARGEST_HEAP_BLOCK / 2,
};

void *memory_zeroed(size_t count, size_t size)
{
    return prefer_huge_pages(memory_require(calloc(count ? count : 1, size)), count * size);
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return prefer_huge_pages(memory_require(reallocarray(block, count ? count : 1, size)), count * size);
}

char *memory_copy_string(const char *string)
{
    return memory_require(strdup(string));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t bytes = *capacity * size, grown = *capacity ? *capacity * 2 : 8;
    bool leaps = bytes >= LEAP_FROM && bytes < LEAP_UNTIL;
    grown = leaps ? LARGEST_HEAP_BLOCK / size : grown;
    *capacity = needed > grown ? needed : grown;
    if (!leaps)
        return memory_resize(items, *capacity, size);
    /* realloc would copy before huge pages can be asked for. */
    void *moved = memcpy(memory_resize(NULL, *capacity, size), items, bytes);
    free(items);
    return moved;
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

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void string_list_sort(string_list *list)
{
    size_t kept = 0;
    ARRAY_SORT(*list, compare_strings);
    for (size_t i = 0; i < list->count; i++) {
        if (kept && strcmp(list->items[i], list->items[kept - 1]) == 0)
            free(list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}
