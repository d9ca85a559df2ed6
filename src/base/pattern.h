/* PCRE2 matching with limits, for patterns that are constants of the program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PATTERN_MAX_GROUPS = 10 };

typedef enum {
    PATTERN_ANYWHERE = 0,
    PATTERN_WHOLE = 1,
    PATTERN_CASELESS = 2,
} PatternFlags;

typedef struct {
    size_t start, length; /* an empty span for a group that took no part */
} Span;

/* `pattern` must be a constant, always used with the same flags: it is compiled on first use and
 * found again by its address. It matches bytes. A match that runs past the limits counts as none.
 * `groups` is NULL or has PATTERN_MAX_GROUPS places, the first for the whole match. */
bool pattern_match(const char *pattern, PatternFlags flags, const char *text, size_t length,
                   Span *groups);
