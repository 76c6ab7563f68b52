#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <jansson.h>

#include "diff/summary/scarcity.h"
#include "diff/words/figures.h"
#include "render/picture/labels.h"
#include "render/picture/paint.h"

/* The viewer is held to the same cases, in tests/browser/drawing-rules.test.js. */

#define EACH_CASE(row, table) \
    assert_true(json_array_size(json_object_get(*state, table)) > 0); \
    for (size_t at = 0; ((row) = json_array_get(json_object_get(*state, table), at)); at++)

static const char *string_of(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static double number_of(const json_t *row, const char *key)
{
    return json_number_value(json_object_get(row, key));
}

/* 0 past the end. */
static double item_of(const json_t *row, const char *key, size_t index)
{
    return json_number_value(json_array_get(json_object_get(row, key), index));
}

static void figures(void **state)
{
    const json_t *row;
    EACH_CASE (row, "amounts") {
        enum unit unit = text_index_of(string_of(row, "unit"), unit_keys, UNIT_COUNT);
        assert_string_equal(amount(number_of(row, "value"), unit).text, string_of(row, "text"));
    }
    EACH_CASE (row, "percents") {
        assert_string_equal(percent(number_of(row, "part"), number_of(row, "whole")).text,
                            string_of(row, "text"));
    }
}

static void labels(void **state)
{
    struct error err = {0};
    struct canvas canvas = {fonts_open("Liberation Mono", &err)};
    assert_non_null(canvas.fonts);
    struct text_style style = {10};
    const json_t *row;
    EACH_CASE (row, "labels") {
        char *name = text_format("shop.%s%s%s", string_of(row, "type"), string_of(row, "method"),
                                 string_of(row, "signature"));
        struct text text = {0};
        shorten_name(&text, &canvas, (struct label){name, true}, style,
                     number_of(row, "letters") * text_width(&canvas, "m", style));
        assert_string_equal(text.data, string_of(row, "text"));
        free(text.data);
        free(name);
    }
    fonts_close(canvas.fonts);
}

static void folding(void **state)
{
    const json_t *row;
    EACH_CASE (row, "folds") {
        struct chain_link link = {item_of(row, "sizes", 0), item_of(row, "sizes", 1),
                                  (int)item_of(row, "marks", 0), (int)item_of(row, "marks", 1),
                                  json_is_true(json_object_get(row, "atFinding"))};
        assert_int_equal(link_folds(link, FOLD_SHARE, false), json_is_true(json_object_get(row, "folds")));
    }
}

static void bands(void **state)
{
    const json_t *row;
    EACH_CASE (row, "changes") {
        assert_true(changed_share(item_of(row, "weights", BEFORE), item_of(row, "weights", AFTER),
                                  (int)number_of(row, "mark")) == number_of(row, "share"));
    }
    EACH_CASE (row, "slivers") {
        struct weights weights = {0};
        for (size_t type = 0; type < FRAME_TYPE_COUNT; type++)
            weights.total += weights.by_type[type] = item_of(row, "types", type);
        drop_slivers(&weights);
        for (size_t type = 0; type < FRAME_TYPE_COUNT; type++)
            assert_true(weights.by_type[type] == item_of(row, "kept", type));
    }
    EACH_CASE (row, "times")
        assert_true(share_without_cpu(number_of(row, "awake"), number_of(row, "cpu")) ==
                    number_of(row, "share"));
}

/* Or some of a box's time would have no band, or two. */
static void each_state_is_in_one_time_part(void **state)
{
    for (int bit = 0; bit < STATE_COUNT; bit++) {
        unsigned parts = 0;
        for (int part = 0; part < TIME_PART_COUNT; part++)
            parts += time_parts[part].states >> bit & 1;
        assert_int_equal(parts, 1);
    }
}

static int read_cases(void **state)
{
    *state = json_load_file("tests/data/drawing-rules.json", 0, NULL);
    return *state ? 0 : -1;
}

static int free_cases(void **state)
{
    json_decref(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures),
        cmocka_unit_test(labels),
        cmocka_unit_test(folding),
        cmocka_unit_test(bands),
        cmocka_unit_test(each_state_is_in_one_time_part),
    };
    return cmocka_run_group_tests(tests, read_cases, free_cases);
}
