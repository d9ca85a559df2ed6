#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <glib.h>
#include <pcre2.h>

enum { MATCH_LIMIT = 200000, HEAP_LIMIT_KIB = 16384, FLAG_SETS = 4 };

/* Each thread has its own, so matching takes no lock and allocates nothing. */
typedef struct {
    GHashTable *compiled[FLAG_SETS];
    pcre2_match_context *limits;
    pcre2_match_data *match;
} Matcher;

static void code_free(void *code)
{
    pcre2_code_free(code);
}

static void matcher_free(void *data)
{
    Matcher *matcher = data;
    for (int i = 0; i < FLAG_SETS; i++)
        g_hash_table_unref(matcher->compiled[i]);
    pcre2_match_context_free(matcher->limits);
    pcre2_match_data_free(matcher->match);
    g_free(matcher);
}

static Matcher *matcher_get(void)
{
    static GPrivate key = G_PRIVATE_INIT(matcher_free);
    Matcher *matcher = g_private_get(&key);
    if (matcher)
        return matcher;
    matcher = g_new(Matcher, 1);
    for (int i = 0; i < FLAG_SETS; i++)
        matcher->compiled[i] = g_hash_table_new_full(NULL, NULL, NULL, code_free);
    matcher->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(matcher->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(matcher->limits, HEAP_LIMIT_KIB);
    matcher->match = pcre2_match_data_create(PATTERN_MAX_GROUPS, NULL);
    g_private_set(&key, matcher);
    return matcher;
}

static pcre2_code *compile(const char *pattern, PatternFlags flags)
{
    uint32_t options = (flags & PATTERN_WHOLE ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0) |
                       (flags & PATTERN_CASELESS ? PCRE2_CASELESS : 0);
    int problem = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &problem, &offset, NULL);
    if (!code)
        g_error("pattern %s: error %d at offset %zu", pattern, problem, offset);
    return code;
}

bool pattern_match(const char *pattern, PatternFlags flags, const char *text, size_t length,
                   Span *groups)
{
    Matcher *matcher = matcher_get();
    pcre2_code *code = g_hash_table_lookup(matcher->compiled[flags], pattern);
    if (!code) {
        code = compile(pattern, flags);
        g_hash_table_insert(matcher->compiled[flags], (char *)pattern, code);
    }
    int count = pcre2_match(code, (PCRE2_SPTR)text, length, 0, 0, matcher->match, matcher->limits);
    if (count < 0)
        return false;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(matcher->match);
    for (size_t i = 0; groups && i < PATTERN_MAX_GROUPS; i++) {
        bool set = (count == 0 || i < (size_t)count) && ends[2 * i] != PCRE2_UNSET;
        groups[i] = set ? (Span){ends[2 * i], ends[2 * i + 1] - ends[2 * i]} : (Span){0, 0};
    }
    return true;
}
