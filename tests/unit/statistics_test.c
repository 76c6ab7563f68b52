#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "diff/judge/statistics.h"
#include "diff/judge/tuning.h"

/* The expected values come from the textbook formulas. */

static void thresholds_match_the_chi_squared_table(void **state)
{
    assert_float_equal(score_threshold(0.05), 3.841, 0.001);
    assert_float_equal(score_threshold(0.001), 10.828, 0.001);
}

static void thresholds_match_students_table(void **state)
{
    assert_float_equal(student_threshold(0.05, 1), 12.706, 0.001);
    assert_float_equal(student_threshold(0.05, 2), 4.303, 0.001);
    assert_float_equal(student_threshold(0.01, 7), 3.499, 0.001);
    assert_float_equal(student_threshold(0.001, 120), 3.373, 0.001);
}

static void without_dispersion_the_test_is_poissons(void **state)
{
    struct design one_each = {1, 2};
    struct count_test test = test_counts(one_each, (double[]){10, 30}, (double[]){1, 1}, 1e-9);
    assert_float_equal(test.score, (2 * (10 * log(0.5) + 30 * log(1.5))), 0.001);
    assert_int_equal(test.sign, 1);
    assert_true(test_counts(one_each, (double[]){10, 30}, (double[]){1, 3}, 1e-9).score < 0.001);
}

static void repeats_that_disagree_weaken_the_evidence(void **state)
{
    struct design three_each = {3, 6};
    double equal[] = {1, 1, 1, 1, 1, 1};
    double steady = test_counts(three_each, (double[]){100, 100, 100, 200, 200, 200}, equal, 0.01).score;
    double wild = test_counts(three_each, (double[]){20, 100, 180, 40, 200, 360}, equal, 0.01).score;
    assert_true(wild < steady / 5);
}

static void means_pool_the_prior_with_the_repeats(void **state)
{
    /* The repeats' variance is 1 on four degrees of freedom, the prior's 4 on five. */
    struct mean_test test = test_means((struct design){3, 6}, (double[]){1, 2, 3, 5, 6, 7}, 2, 0);
    assert_float_equal(test.difference, 4, 1e-6);
    assert_float_equal(test.error, sqrt((5.0 * 4 + 4 * 1) / 9 * 2 / 3), 1e-6);
}

static struct remedy confirmed(size_t flags, double seconds)
{
    return (struct remedy){.flags.count = flags,
                           .is_confirmed = true,
                           .ready = {.judged = true, .direction = -1, .before = 1, .after = seconds}};
}

static void more_flags_are_offered_only_for_two_percent_more(void **state)
{
    struct remedy remedies[] = {confirmed(3, 0.56), confirmed(1, 0.57)};
    struct tuning tuning = {.remedies = {remedies, 2}};
    assert_ptr_equal(tuning_best(&tuning, 0), &remedies[1]);
    remedies[1] = confirmed(1, 0.59);
    assert_ptr_equal(tuning_best(&tuning, 0), &remedies[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thresholds_match_the_chi_squared_table),
        cmocka_unit_test(thresholds_match_students_table),
        cmocka_unit_test(without_dispersion_the_test_is_poissons),
        cmocka_unit_test(repeats_that_disagree_weaken_the_evidence),
        cmocka_unit_test(means_pool_the_prior_with_the_repeats),
        cmocka_unit_test(more_flags_are_offered_only_for_two_percent_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
