#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "parse/jfr/record.h"
#include "parse/jfr/strings.h"

#define INPUT(literal) padded((const uint8_t[sizeof(literal) + JFR_PADDING]){literal}, sizeof(literal) - 1)

static struct jfr_input padded(const uint8_t *bytes, size_t length)
{
    return (struct jfr_input){bytes, bytes + length};
}

static void the_ninth_byte_of_a_varint_has_eight_bits(void **state)
{
    struct jfr_input input = INPUT("\xac\x02\xff\xff\xff\xff\xff\xff\xff\xff\xff\x80");
    assert_int_equal(jfr_varint(&input), 300);
    assert_true(jfr_varint(&input) == UINT64_MAX);
    assert_false(input.failed);
    jfr_varint(&input);
    assert_true(input.failed);
}

static void skipping_varints_by_the_word_ends_where_reading_them_does(void **state)
{
    enum { COUNT = 40 };
    struct jfr_type number = {.wire = WIRE_VARINT};
    struct jfr_type list = {
        .fields = {&(struct jfr_field){.type = &number, .wire = WIRE_VARINT, .array = true}, 1, 1}};
    for (size_t stride = 0; stride < 18; stride++) {
        uint8_t bytes[1 + COUNT * 9 + 16] = {COUNT}, *end = bytes + 1;
        for (size_t i = 0; i < COUNT; i++) {
            size_t length = 1 + (i * stride + stride / 2) % 9;
            memset(end, 0xff, length);
            end += length;
            end[-1] = length == 9 ? 0xff : 0x7f;
        }
        struct jfr_input input = {bytes, bytes + sizeof bytes - JFR_PADDING};
        jfr_skip(&input, &list);
        assert_ptr_equal(input.at, end);
    }
}

static void every_encoding_of_a_string_becomes_utf8(void **state)
{
    struct jfr_input input =
        INPUT("\x00\x01\x03\x02\xc3\xa9\x05\x01\xe9\x04\x03\xe9\x01\xbd\xb0\x03\x80\xbc\x03"
              "\x05\x03x\xe9y\x04\x03x\xe9\x01y\x04\x01z");
    struct text text = {0};
    while (jfr_left(&input))
        jfr_read_string(&input, &text);
    assert_false(input.failed);
    assert_string_equal(text.data, "ééé😀xéyxéyz");
    free(text.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ninth_byte_of_a_varint_has_eight_bits),
        cmocka_unit_test(skipping_varints_by_the_word_ends_where_reading_them_does),
        cmocka_unit_test(every_encoding_of_a_string_becomes_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
