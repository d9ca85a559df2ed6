#include "engine/grammar.h"

#include "base/text.h"
#include "engine/tidy.h"

#include <string.h>

/* No order is this long, and patterns then cost a bounded time whatever the line. */
enum { PHRASE_MAX_BYTES = 4000, ADVICE_MAX_EXAMPLES = 4 };

/* In the order of PhraseKind, from PHRASE_PLAYER. */
static const OrderForm engine_forms[] = {
    {"player", "player (.+)", "player NAME", 0},
    {"step", "step[ :]?(\\d+)(?: orders)?", "step 5", 0},
    {"resign", "resign", "resign", 0},
    {"offer", "offer (?:a )?draw", "offer draw", 0},
    {"accept", "accept (?:a |the )?draw(?: offer)?", "accept draw", 0},
    {0},
};

typedef struct {
    const Ruleset *ruleset;
    const OrderForm *requests;
} Grammar;

static int match_forms(const OrderForm *forms, PatternFlags flags, const char *text, Span *groups)
{
    size_t length = strlen(text);
    for (int i = 0; forms && forms[i].pattern && length <= PHRASE_MAX_BYTES; i++)
        if (pattern_match(forms[i].pattern, flags | PATTERN_WHOLE, text, length, groups))
            return i;
    return -1;
}

/* Whether a text that we have mended would be an order. Any two words make a `player` line, so that
 * one proves nothing. */
static bool would_be_order(const Grammar *grammar, const char *text)
{
    return match_forms(grammar->ruleset->forms, 0, text, NULL) >= 0 ||
           match_forms(engine_forms + 1, 0, text, NULL) >= 0;
}

static void collect_examples(const OrderForm *forms, const char *verb, GPtrArray *examples)
{
    for (; forms && forms->pattern && examples->len < ADVICE_MAX_EXAMPLES; forms++)
        if (forms->example && forms->verb && (!verb || g_str_equal(forms->verb, verb)) &&
            !g_ptr_array_find_with_equal_func(examples, forms->example, g_str_equal, NULL))
            g_ptr_array_add(examples, (char *)forms->example);
}

/* For one verb's forms, or the ruleset's first few if `verb` is NULL. */
static char *advise(const Grammar *grammar, const char *verb)
{
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    collect_examples(grammar->ruleset->forms, verb, examples);
    if (verb) {
        collect_examples(engine_forms, verb, examples);
        collect_examples(grammar->requests, verb, examples);
    }
    GString *out = g_string_new("write one to a line, like ");
    for (guint i = 0; i < examples->len; i++) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", (const char *)examples->pdata[i]);
        text_append_item(out, quoted, (int)i, (int)examples->len, "or");
    }
    return g_string_free(out, FALSE);
}

static bool has_verb(const OrderForm *forms, const char *word)
{
    for (; forms && forms->pattern; forms++)
        if (forms->verb && g_str_equal(forms->verb, word))
            return true;
    return false;
}

static bool is_suspect(const Grammar *grammar, const char *text)
{
    const char *suspect = grammar->ruleset->suspect;
    return suspect && pattern_match(suspect, PATTERN_ANYWHERE, text, strlen(text), NULL);
}

/* A slip counts if mending it gives an order: "mvoe a ne" does, "love sam" does not. Half an order
 * is enough where the first letter is right: "mov a", but not "love a". */
static char *advise_on_slip(const Grammar *grammar, const OrderForm *forms, const char *word,
                            const char *rest)
{
    for (; forms->pattern; forms++) {
        if (!forms->verb || !text_is_slip(word, forms->verb))
            continue;
        g_autofree char *mended = g_strconcat(forms->verb, rest, NULL);
        if (would_be_order(grammar, mended) ||
            (*word == *forms->verb && is_suspect(grammar, mended)))
            return g_strdup_printf("did you mean \"%s\"?", forms->verb);
    }
    return NULL;
}

/* "I resign" and "please pass" are meant, but too loose to act on. */
static char *advise_on_preamble(const Grammar *grammar, const char *text)
{
    static const char preamble[] =
        "^(?:(?:i|we|i'll|we'll|will|please|and|then|also|so|ok|okay|now|just|hereby) )+";
    Span groups[PATTERN_MAX_GROUPS];
    if (!pattern_match(preamble, PATTERN_ANYWHERE, text, strlen(text), groups))
        return NULL;
    const char *rest = text + groups[0].length;
    if (would_be_order(grammar, rest))
        return g_strdup_printf("if you mean it, write just \"%s\"", rest);
    return g_str_equal(rest, "accept") ? advise(grammar, "accept") : NULL;
}

/* The engine's and the mail's verbs are everyday words, so it takes more than one to be an order.
 */
static bool starts_like_order(const Grammar *grammar, const char *word, const char *rest)
{
    if (has_verb(grammar->ruleset->forms, word) || g_str_equal(word, "resign"))
        return true;
    return (has_verb(engine_forms, word) || has_verb(grammar->requests, word)) &&
           (!*rest || g_ascii_isdigit(rest[1]) || strstr(rest, " draw"));
}

static void judge_unmatched(const Grammar *grammar, Phrase *phrase)
{
    g_autofree char *text = g_strndup(phrase->text, PHRASE_MAX_BYTES);
    g_autofree char *word = g_strndup(text, strcspn(text, " ?"));
    const char *rest = text + strlen(word);
    bool suspect = is_suspect(grammar, text);
    if (starts_like_order(grammar, word, rest))
        phrase->advice = advise(grammar, word);
    if (!phrase->advice)
        phrase->advice = advise_on_slip(grammar, grammar->ruleset->forms, word, rest);
    if (!phrase->advice)
        phrase->advice = advise_on_slip(grammar, engine_forms, word, rest);
    if (!phrase->advice)
        phrase->advice = advise_on_preamble(grammar, text);
    if (!phrase->advice && g_str_equal(word, "sya"))
        phrase->advice = g_strdup("did you mean \"say\"?");
    if (!phrase->advice && suspect)
        phrase->advice = advise(grammar, NULL);

    if (suspect)
        phrase->kind = PHRASE_MISTAKEN;
    else
        phrase->kind = phrase->advice ? PHRASE_DOUBTFUL : PHRASE_PROSE;
}

/* These are matched as written, since they may hold a name, an address or a time zone. */
static bool match_unfolded(const Grammar *grammar, const char *text, Phrase *phrase)
{
    g_autofree char *kept = tidy_order(text, false);
    phrase->form = match_forms(engine_forms, PATTERN_CASELESS, kept, phrase->groups);
    phrase->kind = PHRASE_PLAYER + phrase->form;
    if (phrase->form < 0) {
        phrase->form = match_forms(grammar->requests, PATTERN_CASELESS, kept, phrase->groups);
        phrase->kind = PHRASE_REQUEST;
    }
    if (phrase->form < 0)
        return false;
    g_free(phrase->text);
    phrase->text = g_steal_pointer(&kept);
    return true;
}

Phrase grammar_read(const Ruleset *ruleset, const OrderForm *requests, const char *text)
{
    const Grammar grammar = {ruleset, requests};
    Phrase phrase = {.kind = PHRASE_EMPTY, .text = tidy_order(text, true)};
    if (!*phrase.text)
        return phrase;
    phrase.form = match_forms(ruleset->forms, 0, phrase.text, phrase.groups);
    if (phrase.form >= 0)
        phrase.kind = PHRASE_ORDER;
    else if (!match_unfolded(&grammar, text, &phrase))
        judge_unmatched(&grammar, &phrase);
    return phrase;
}

void phrase_clear(Phrase *phrase)
{
    g_clear_pointer(&phrase->text, g_free);
    g_clear_pointer(&phrase->advice, g_free);
}
