/* Text as people save it, made into text we can rely on. */
#pragma once

#include "base/fault.h"

/* UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends, as UTF-8 with LF and no byte-order
 * mark. Fails as `kind`, naming `origin`, for what is not plain text (PDF, Word, RTF, binary). */
char *text_decode(const char *bytes, size_t length, const char *origin, Fault kind, GError **error);

/* Undoes typography: odd spaces become spaces, dashes hyphens, curly quotes straight ones,
 * full-width letters plain ones, and invisible characters go. Line breaks stay. */
char *text_plain(const char *text);

/* One trimmed line of valid UTF-8, safe for a terminal or header: control and direction-changing
 * characters go, and each run of white space becomes one space. */
char *text_one_line(const char *text);

/* `text_one_line`, cut to `characters` with "..." where it was longer. */
char *text_excerpt(const char *text, int characters);

/* Lines of at most `width` characters, broken at spaces where there are any. */
GStrv text_wrap(const char *text, int width);

/* Equal but for letter case, Unicode composition and typography. */
bool text_same(const char *one, const char *other);
/* What `text_same` compares, for a text that will be compared many times. */
char *text_comparable(const char *text);

/* Whether one slip (a letter added, lost, changed or swapped) turns `word` into `meant`. */
bool text_is_slip(const char *word, const char *meant);

/* A whole decimal number from `least` to `most`. */
bool text_number(const char *text, int least, int most, int *number);

/* The number of the first line at which two texts differ; 0 if they are the same. */
int text_first_difference(const char *one, const char *other);

/* Faster than g_string_append_printf, which matters when a long game is replayed. */
void text_append_number(GString *out, gint64 number);

/* A space, then the word or number: the next field of a stored line. */
void text_put_word(GString *out, const char *word);
void text_put_number(GString *out, gint64 number);

/* "s" unless `count` is 1. */
const char *text_plural(gint64 count);

/* Appends item `index` of `count` to a list such as "NE, E or W"; `last` is "or" or "and". */
void text_append_item(GString *out, const char *item, int index, int count, const char *last);
