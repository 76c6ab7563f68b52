/* Allocation and growable arrays. Running out of memory ends the program, so no caller checks. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));

/* Return a library's fresh object, or end the program if it is NULL. */
void *memory_require(void *object) __attribute__((returns_nonnull));

/* Make room for `needed` items, at least doubling. New items are not initialised. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) __attribute__((returns_nonnull));

/* qsort that accepts an empty array with no storage. */
void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Ascending order of uint32_t, or of structs that start with one; and of double. */
int memory_compare_ids(const void *left, const void *right);
int memory_compare_doubles(const void *left, const void *right);

/* Start to load an address into the cache. Without the barrier, GCC deletes a function that only does this.
 */
static inline void memory_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

/* A zeroed ARRAY is empty; free(array.items) releases it. */
#define ARRAY(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }

#define ARRAY_RESERVE(array, needed) \
    ((array).capacity < (needed) ? (void)((array).items = memory_grow((array).items, &(array).capacity, \
                                                                      (needed), sizeof *(array).items)) \
                                 : (void)0)

#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count] = __VA_ARGS__, \
     (void)(array).count++)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared
#define ARRAY_EACH(item, array) \
    for (__typeof__((array).items + 0) item = (array).items; item && item != (array).items + (array).count; \
         item++)
// NOLINTEND(bugprone-macro-parentheses)

#define ARRAY_SORT(array, compare) memory_sort((array).items, (array).count, sizeof *(array).items, compare)

/* Strings that the list owns. */
typedef ARRAY(char *) string_list;
void string_list_free(string_list *list);

/* By their bytes; of equal strings one is kept. */
void string_list_sort(string_list *list);
