/* Checks the signatures of a game with no judge, by making each step again from its proof. */
#pragma once

#include "peer/pact.h"

/* Starts zeroed. */
typedef struct {
    Pact pact;
    Game *game; /* its own; NULL for a judged game */
} Witness;

/* Call for each step in order, with the game as replay left it after that step. A judged game
 * passes, as long as none of its steps claims to be signed. */
bool witness_check(Witness *witness, const Game *replayed, const Step *step, GError **error);
void witness_clear(Witness *witness);
