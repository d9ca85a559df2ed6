/* Wraps a packet's text so that mail, quoting and editors leave it intact: short lines of ASCII,
 * each behind "|" so that none reads as an order. */
#pragma once

#include "base/fault.h"

#define ARMOR_FIRST_LINE "-----BEGIN HEXPOST PACKET-----"
#define ARMOR_LAST_LINE "-----END HEXPOST PACKET-----"

char *armor_wrap(const char *text);

/* The text of the first packet in decoded `written`, whatever stands around it. Fails as
 * FAULT_REFUSED. */
char *armor_unwrap(const char *written, GError **error);
