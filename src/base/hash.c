#include "base/hash.h"

#include <nettle/hmac.h>
#include <nettle/sha2.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Nettle uses the processor's SHA instructions, and libsodium does not. */
Hash hash_bytes(const void *bytes, size_t length)
{
    Hash hash;
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, length, bytes);
    sha256_digest(&state, sizeof hash.bytes, hash.bytes);
    return hash;
}

Hash hash_text(const char *text)
{
    return hash_bytes(text, strlen(text));
}

Hash hash_keyed(const void *key, size_t key_length, const char *message)
{
    Hash hash;
    struct hmac_sha256_ctx state;
    hmac_sha256_set_key(&state, key_length, key);
    hmac_sha256_update(&state, strlen(message), (const uint8_t *)message);
    hmac_sha256_digest(&state, sizeof hash.bytes, hash.bytes);
    return hash;
}

Hash hash_random(void)
{
    /* Without a random source no secret can be made, and a weak one is worse than none. */
    if (sodium_init() < 0)
        abort();
    Hash hash;
    randombytes_buf(hash.bytes, sizeof hash.bytes);
    return hash;
}

bool hash_equal(const Hash *one, const Hash *other)
{
    return crypto_verify_32(one->bytes, other->bytes) == 0;
}

/* This and `hash_parse` do without branches or tables, so a secret's digits do not show in their
 * time, and without libsodium's generality, so the compiler can do many digits at once. */
static char digit_of(uint8_t value)
{
    return (char)(value + '0' + (value > 9) * ('a' - '9' - 1));
}

HashText hash_format(const Hash *hash)
{
    HashText out;
    for (size_t i = 0; i < HASH_BYTES; i++) {
        out.text[2 * i] = digit_of(hash->bytes[i] >> 4);
        out.text[2 * i + 1] = digit_of(hash->bytes[i] & 15);
    }
    out.text[HASH_DIGITS] = '\0';
    return out;
}

bool hash_parse(const char *text, Hash *hash)
{
    if (strlen(text) != HASH_DIGITS)
        return false;
    uint8_t values[HASH_DIGITS], strays = 0;
    for (size_t i = 0; i < HASH_DIGITS; i++) {
        uint8_t digit = (uint8_t)(text[i] - '0'), letter = (uint8_t)((text[i] | ' ') - 'a');
        strays |= (digit > 9) & (letter > 5);
        values[i] = (uint8_t)((text[i] & 15) + (digit > 9) * 9);
    }
    for (size_t i = 0; i < HASH_BYTES; i++)
        hash->bytes[i] = (uint8_t)(values[2 * i] << 4 | values[2 * i + 1]);
    return !strays;
}
