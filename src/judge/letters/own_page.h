/* A player's own copy of the page for orders, which reports carry on request. */
#pragma once

#include "judge/match.h"

typedef enum { OWN_PAGE_ONCE, OWN_PAGE_ON, OWN_PAGE_OFF } OwnPageWish;

/* The caller saves the ledger. */
void own_page_wish(Match *match, Side side, OwnPageWish wish);

/* Adds the page if the side wants it and is awaited, and names it in the template's `context`.
 * Failure is a warning, since the report must still go out. */
void own_page_attach(Match *match, Side side, GPtrArray *attachments, json_t *context);
