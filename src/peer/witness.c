#include "peer/witness.h"

static Game *begin(Pact *pact, const Game *replayed, const Statements *proof, GError **error)
{
    Statement *invitation = proof->pdata[0];
    if (invitation->kind != STATEMENT_INVITATION)
        fault(error, FAULT_REFUSED, "the invitation is missing");
    else if (pact_begin(pact, invitation, error))
        return pact_new_game(invitation, replayed->scenario->text, error);
    return NULL;
}

static bool play(Witness *witness, const Statements *proof, GError **error)
{
    Game *game = witness->game;
    Statement *reveals[SIDE_SLOTS] = {NULL};
    FOR_EACH_SIDE (side) {
        reveals[side] = statements_find(proof, STATEMENT_REVEAL, side, game->step + 1);
        if (!reveals[side])
            return fault(error, FAULT_REFUSED, "%s has not signed it", game->players[side]);
        if (!pact_check(&witness->pact, game, reveals[side], error))
            return false;
    }
    g_autofree char *text = NULL;
    g_autoptr(Step) step = pact_play(&witness->pact, game, reveals, NULL, &text, error);
    return step != NULL;
}

bool witness_check(Witness *witness, const Game *replayed, const Step *step, GError **error)
{
    if (!witness->game && step->proof->len == 0)
        return true;
    if (!witness->game && step->number > 0)
        return fault(error, FAULT_REFUSED, "it has signatures, in a game that began with a judge");
    g_autoptr(Statements) proof = statements_of_step(step, error);
    if (proof && !witness->game)
        witness->game = begin(&witness->pact, replayed, proof, error);
    if (!proof || !witness->game || !play(witness, proof, error))
        return false;
    return hash_equal(&witness->game->hash, &replayed->hash) ||
           fault(error, FAULT_REFUSED, "it is not the step that the players signed");
}

void witness_clear(Witness *witness)
{
    pact_clear(&witness->pact);
    g_clear_pointer(&witness->game, game_free);
}
