#include "peer/signature.h"

#include <sodium.h>
#include <string.h>

static const char KEY[] = "signature ";

enum { DIGITS = 2 * crypto_sign_BYTES, LINE_BYTES = sizeof KEY - 1 + DIGITS + 1 };

Hash signature_public_key(const Hash *secret)
{
    Hash public_key;
    unsigned char expanded[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key.bytes, expanded, secret->bytes);
    sodium_memzero(expanded, sizeof expanded);
    return public_key;
}

void signature_append(GString *text, const Hash *secret)
{
    Hash public_key;
    unsigned char expanded[crypto_sign_SECRETKEYBYTES], signature[crypto_sign_BYTES];
    crypto_sign_seed_keypair(public_key.bytes, expanded, secret->bytes);
    crypto_sign_detached(signature, NULL, (const unsigned char *)text->str, text->len, expanded);
    sodium_memzero(expanded, sizeof expanded);
    char digits[DIGITS + 1];
    sodium_bin2hex(digits, sizeof digits, signature, sizeof signature);
    g_string_append_printf(text, "%s%s\n", KEY, digits);
}

bool signature_holds(const char *text, const Hash *public_key)
{
    size_t length = strlen(text);
    if (length < LINE_BYTES || !g_str_has_prefix(text + length - LINE_BYTES, KEY))
        return false;
    /* One spelling only, or anyone could change a step's hash without breaking its signatures. */
    const char *digits = text + length - DIGITS - 1;
    unsigned char signature[crypto_sign_BYTES];
    return strspn(digits, "0123456789abcdef") == DIGITS && digits[DIGITS] == '\n' &&
           sodium_hex2bin(signature, sizeof signature, digits, DIGITS, NULL, NULL, NULL) == 0 &&
           crypto_sign_verify_detached(signature, (const unsigned char *)text, length - LINE_BYTES,
                                       public_key->bytes) == 0;
}
