/* Limits the answers to one address in an hour, so that no loop or flood goes on for long. */
#pragma once

#include "judge/host.h"

/* Counted apart, so that forged mail cannot use up a player's answers. */
typedef enum { CAP_WITH_TOKEN, CAP_WITHOUT_TOKEN } Cap;

/* Counts one answer. `*left` is how many more may follow it, or -1 if it may not be sent. */
bool caps_take(Host *host, Cap cap, const char *address, int *left, GError **error);
