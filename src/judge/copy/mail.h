/* Packets by mail: a copy sends them to the opponent's address, and takes in those that arrive. */
#pragma once

#include "judge/replies/exchange.h"

/* Whether this copy sends its own packets. */
bool copy_mail_is_on(const Match *match);

/* Makes the draft final and queues a packet, if one is owed and the game is mailed. */
bool copy_mail_what_is_owed(Match *match, GError **error);
/* Queues a packet of what has been signed, owed or not. `key` is as in Letter. */
bool copy_mail_packet(Match *match, bool is_reminder, const char *key, GError **error);

/* Imports the packet in a message, if it has one for a copy under the host's root. `*is_done` says
 * that nothing else in the message needs reading. */
bool copy_mail_receive(Exchange *exchange, bool *is_done, GError **error);
