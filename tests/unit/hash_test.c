/* SHA-256, its HMAC and their digits, against published vectors. */
#include "base/hash.h"
#include "support/unit.h"

#include <glib.h>

TEST(hashes_match_the_published_vectors)
{
    Hash plain = hash_text("abc");
    assert_string_equal(hash_format(&plain).text,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    /* RFC 4231, cases 2 and 6. */
    Hash keyed = hash_keyed("Jefe", 4, "what do ya want for nothing?");
    assert_string_equal(hash_format(&keyed).text,
                        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
    uint8_t key[131];
    memset(key, 0xaa, sizeof key);
    keyed = hash_keyed(key, sizeof key, "Test Using Larger Than Block-Size Key - Hash Key First");
    assert_string_equal(hash_format(&keyed).text,
                        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}

TEST(only_hexadecimal_digits_are_read)
{
    for (int byte = 0; byte <= G_MAXUINT8; byte++) {
        for (int place = 0; place < HASH_DIGITS; place++) {
            Hash hash = hash_text("abc");
            HashText digits = hash_format(&hash);
            digits.text[place] = (char)byte;
            assert_int_equal(hash_parse(digits.text, &hash), g_ascii_isxdigit(byte));
            digits.text[place] = g_ascii_tolower((char)byte);
            if (g_ascii_isxdigit(byte))
                assert_string_equal(hash_format(&hash).text, digits.text);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_match_the_published_vectors),
        cmocka_unit_test(only_hexadecimal_digits_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
