/* SHA-256 and HMAC-SHA256 values, and their hexadecimal form. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HASH_BYTES = 32, HASH_DIGITS = 64 };

typedef struct {
    uint8_t bytes[HASH_BYTES];
} Hash;

typedef struct {
    char text[HASH_DIGITS + 1];
} HashText;

Hash hash_bytes(const void *bytes, size_t length);
Hash hash_text(const char *text);
Hash hash_keyed(const void *key, size_t key_length, const char *message);
/* From the system's random source. */
Hash hash_random(void);
/* In constant time. */
bool hash_equal(const Hash *one, const Hash *other);
HashText hash_format(const Hash *hash);
bool hash_parse(const char *text, Hash *hash);
