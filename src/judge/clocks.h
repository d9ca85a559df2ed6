/* Each player's clock, kept in the ledger. Nothing here saves it: the caller does. */
#pragma once

#include "judge/match.h"

/* `away 5d`: moves the side's deadline, or its next, within the allowance. FAULT_REFUSED, worded
 * for the player, if the game has no deadline or too little is left. */
bool clocks_away(Match *match, Side side, gint64 span, GError **error);
/* What is left of the allowance, in seconds. */
gint64 clocks_away_left(const Match *match, Side side);

/* `zone Europe/London`, in any letter case, or an offset such as +02:00. FAULT_REFUSED, worded for
 * the player, if there is no such zone. */
bool clocks_set_zone(Match *match, Side side, const char *zone, GError **error);
/* "Thu 7 Jan 2027 09:00 GMT", in the side's zone. */
char *clocks_format_time(const Match *match, Side side, gint64 instant);

/* Mail to the side bounced or was refused: stops its clock and tells the host, once. */
bool clocks_stop(Match *match, Side side, const char *reason, GError **error);
/* The player has written with a valid token, so a clock that was stopped starts afresh. */
void clocks_heard_from(Match *match, Side side);
