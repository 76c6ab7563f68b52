#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/name_counts.h"

static void top_is_by_count_then_name_whatever_the_order_of_arrival(void **state)
{
    static const char *const names[] = {"e", "d", "b", "c", "a", "d", "c", "d"};
    for (size_t start = 0; start < COUNT_OF(names); start++) {
        struct name_counts counts = {0};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            name_counts_add(&counts, names[(start + i) % COUNT_OF(names)], 1);
        struct name_count top[3];
        assert_int_equal(name_counts_top(&counts, top, COUNT_OF(top)), 3);
        assert_string_equal(top[0].name, "d");
        assert_string_equal(top[1].name, "c");
        assert_string_equal(top[2].name, "a");
        assert_true(top[0].count == 3 && name_counts_of(&counts, "c") == 2 &&
                    name_counts_of(&counts, "z") == 0);
        name_counts_free(&counts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(top_is_by_count_then_name_whatever_the_order_of_arrival)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
