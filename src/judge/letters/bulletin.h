/* The message that carries a step's report to a player. */
#pragma once

#include "judge/match.h"

/* The latest report's text. */
char *bulletin_report_text(Match *match, GError **error);

/* The game's terms for a template: `deadline`, `grace`, `away` and what a miss costs. */
json_t *bulletin_terms(const Match *match, Side side);

/* Heads the side's report of the coming step with `text`. The caller saves the ledger. */
void bulletin_add_remarks(Match *match, Side side, const char *text);

/* Queues the latest report for both players. Doing it twice makes the same two messages. */
bool bulletin_queue(Match *match, Durability durability, GError **error);
