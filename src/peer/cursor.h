/* Reads lines of the form "KEY VALUE" that must come in a known order. */
#pragma once

#include "base/hash.h"

#include <glib.h>

typedef struct {
    const char *rest;
} Cursor;

/* The value, or NULL with nothing read if the next whole line has another key. */
char *cursor_take(Cursor *cursor, const char *key);

/* These return false if the line is not there or its value will not do. */
bool cursor_hash(Cursor *cursor, const char *key, Hash *hash);
bool cursor_number(Cursor *cursor, const char *key, int least, int most, int *number);
/* Of 1 to `characters` characters, as `text_one_line` leaves them. */
bool cursor_words(Cursor *cursor, const char *key, int characters, char **words);
/* The value's place in the NULL-ended `choices`. */
bool cursor_choice(Cursor *cursor, const char *key, const char *const *choices, int *choice);

/* The values of all the next lines that have `key`, as whole lines; NULL if there are none. */
char *cursor_lines(Cursor *cursor, const char *key);

bool cursor_is_at(const Cursor *cursor, const char *key);
