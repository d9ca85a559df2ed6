/* Tells of one piece of a line whether it is an order, an attempt at one, or neither. */
#pragma once

#include "base/pattern.h"
#include "engine/ruleset.h"

typedef enum {
    PHRASE_EMPTY,
    PHRASE_PLAYER,
    PHRASE_STEP,
    PHRASE_RESIGN,
    PHRASE_OFFER,
    PHRASE_ACCEPT,
    PHRASE_ORDER,   /* the ruleset's */
    PHRASE_REQUEST, /* the caller's */
    PHRASE_MISTAKEN,
    PHRASE_DOUBTFUL, /* starts like an order, but may be a message's next line */
    PHRASE_PROSE,
} PhraseKind;

typedef struct {
    PhraseKind kind;
    int form;
    char *text; /* tidied; `groups` lie in this */
    Span groups[PATTERN_MAX_GROUPS];
    char *advice; /* what would work, if it is mistaken or doubtful */
} Phrase;

/* `text` has been through `text_plain`. `say` is not a phrase: it needs the lines around it. */
Phrase grammar_read(const Ruleset *ruleset, const OrderForm *requests, const char *text);
void phrase_clear(Phrase *phrase);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrase, phrase_clear)
