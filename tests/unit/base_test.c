#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/hash_index.h"
#include "base/needles.h"
#include "base/pipeline.h"
#include "base/text.h"

enum { ITEMS = 40, LAST_COMMITTED = 30 };

struct log {
    struct cores *cores;
    struct text order;
    atomic_int working, most_working;
};

static void work_unevenly(void *context, void *item)
{
    struct log *log = context;
    int now = ++log->working, most = log->most_working;
    while (now > most && !atomic_compare_exchange_weak(&log->most_working, &most, now))
        continue;
    usleep(100 * (((struct range *)item)->first * 7 % 5));
    log->working--;
}

static bool note_range(void *context, void *item)
{
    const struct range *range = item;
    text_printf(&((struct log *)context)->order, "%zu-%zu ", range->first, range->end);
    return range->first < LAST_COMMITTED;
}

static void commits_keep_their_order_and_stop_when_told(void **state)
{
    for (int count = 1; count <= 8; count++) {
        struct log whole = {0}, stopped = {0};
        struct cores cores = {count};
        pipeline_run(
            &(struct pipeline){&whole, sizeof(struct range), NULL, work_unevenly, note_range, NULL, 11, 3},
            &cores);
        pipeline_run(&(struct pipeline){&stopped, sizeof(struct range), NULL, work_unevenly, note_range, NULL,
                                        1000, 6},
                     &cores);
        assert_string_equal(whole.order.data, "0-3 3-6 6-9 9-11 ");
        assert_string_equal(stopped.order.data, "0-6 6-12 12-18 18-24 24-30 30-36 ");
        assert_in_range(stopped.most_working, 1, count);
        assert_int_equal(cores.busy, 0);
        free(whole.order.data);
        free(stopped.order.data);
    }
}

static void run_inner_pipeline(void *context, void *item)
{
    struct log *log = context;
    pipeline_run(
        &(struct pipeline){log, sizeof(struct range), .work = work_unevenly, .count = ITEMS, .batch = 1},
        log->cores);
}

static void nested_pipelines_share_the_cores(void **state)
{
    struct log log = {&(struct cores){3}};
    pipeline_run(
        &(struct pipeline){&log, sizeof(struct range), .work = run_inner_pipeline, .count = 7, .batch = 1},
        log.cores);
    assert_in_range(log.most_working, 2, 3);
    assert_int_equal(log.cores->busy, 0);
}

static void an_index_gives_every_id_of_a_hash_even_from_full_buckets(void **state)
{
    /* The greatest hash is in the last bucket, which overflows into the first. */
    const uint64_t crowded[] = {UINT64_MAX, 0};
    struct hash_index index;
    hash_index_init(&index);
    for (uint32_t id = 0; id < 5000; id++)
        hash_index_add(&index, id < 60 ? crowded[id % 2] : hash_bytes(&id, sizeof id), id);
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t found = 0;
        struct hash_probe probe = hash_index_probe(&index, crowded[i]);
        for (uint32_t id; hash_index_next(&index, &probe, &id);)
            found += (uint64_t)1 << id;
        assert_int_equal(found, (uint64_t)0x555555555555555 << i);
    }
    hash_index_free(&index);
}

static void needles_are_found_where_strstr_finds_them(void **state)
{
    static const char *const texts[] = {"", "a", "$b", "ab$", "bab$", "aaaab"};
    struct needles needles = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        needles_add(&needles, texts[i]);
    for (unsigned digits = 0; digits < 1U << 12; digits++) {
        char text[7] = "";
        for (unsigned i = 0; i < 6; i++)
            text[i] = "ab$"[digits >> 2 * i & 3];
        uint32_t expected = 0;
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            expected |= strstr(text, texts[i]) ? 1U << i : 0;
        assert_int_equal(needles_in(&needles, text), expected);
    }
}

static void an_odd_byte_is_seen_at_every_place_of_every_length(void **state)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz ~ABCDEFGHIJKLMNOPQRSTUVW";
    for (int length = 1; length < (int)sizeof plain; length++) {
        for (int at = 0; at < length; at++) {
            const char odd = "\x1f\x7f\x80"[at % 3];
            struct text text = {0}, printable = {0};
            text_add(&text, plain, (size_t)length);
            text.data[at] = '\0';
            text_replace(&text, '\0', odd);
            assert_int_equal(strlen(text.data), length);
            text_add_printable(&printable, text.data, text.length);
            char *expected =
                text_format("%.*s\\x%02X%.*s", at, plain, (uint8_t)odd, length - at - 1, plain + at + 1);
            assert_string_equal(printable.data, expected);
            free(expected);
            free(printable.data);
            free(text.data);
        }
    }
}

static void decimals_are_spelled_without_needless_zeros(void **state)
{
    static const struct {
        int64_t scaled;
        int decimals;
        const char *spelled;
    } cases[] = {
        {0, 0, "0"},       {0, 3, "0"},       {100, 0, "100"},
        {10000, 2, "100"}, {1250, 2, "12.5"}, {1205, 2, "12.05"},
        {7, 3, "0.007"},   {-50, 2, "-0.5"},  {INT64_MIN, 3, "-9223372036854775.808"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(text_decimal((char[DECIMAL_SIZE]){0}, cases[i].scaled, cases[i].decimals),
                            cases[i].spelled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commits_keep_their_order_and_stop_when_told),
        cmocka_unit_test(nested_pipelines_share_the_cores),
        cmocka_unit_test(an_index_gives_every_id_of_a_hash_even_from_full_buckets),
        cmocka_unit_test(needles_are_found_where_strstr_finds_them),
        cmocka_unit_test(decimals_are_spelled_without_needless_zeros),
        cmocka_unit_test(an_odd_byte_is_seen_at_every_place_of_every_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
