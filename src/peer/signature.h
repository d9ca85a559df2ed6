/* Ed25519 signatures on texts. Secret and public keys are both 32 bytes, so a Hash holds either. */
#pragma once

#include "base/hash.h"

#include <glib.h>

Hash signature_public_key(const Hash *secret);

/* Appends the line "signature HEX", which covers all of `text` before it. */
void signature_append(GString *text, const Hash *secret);

/* Whether the last line of `text` is such a line, made with the secret of `public_key`. */
bool signature_holds(const char *text, const Hash *public_key);
