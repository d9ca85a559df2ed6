/* What a copy holds, and what that means for the coming step. party_sign.c adds to it. */
#include "peer/party.h"

#include "peer/signature.h"

Move move_of(const char *orders, const GArray *notes)
{
    Move move = {.orders = g_strdup(orders)};
    GString *messages = g_string_new(NULL);
    for (guint i = 0; i < notes->len; i++) {
        const char *message = g_array_index(notes, Note, i).message;
        move.offers_draw |= !message;
        if (message)
            g_string_append_printf(messages, "%s\n", message);
    }
    move.messages = g_string_free(messages, messages->len == 0);
    return move;
}

void move_clear(Move *move)
{
    g_free(move->orders);
    g_free(move->messages);
    *move = (Move){0};
}

Party *party_new(Game *game, Side side, const char *seed, const Hash *secret)
{
    Party *party = g_new(Party, 1);
    *party = (Party){.game = game,
                     .side = side,
                     .seed = g_strdup(seed),
                     .secret = *secret,
                     .held = statements_new()};
    return party;
}

void party_free(Party *party)
{
    if (!party)
        return;
    pact_clear(&party->pact);
    g_ptr_array_unref(party->held);
    g_free(party->seed);
    move_clear(&party->draft);
    g_free(party);
}

Statement *party_find(const Party *party, StatementKind kind, Side side)
{
    return statements_find(party->held, kind, side, party->game->step + 1);
}

SideSet party_moved(const Party *party)
{
    SideSet moved = party->draft.orders ? party->side : 0;
    FOR_EACH_SIDE (side) {
        const Statement *reveal = party_find(party, STATEMENT_REVEAL, side);
        if (reveal && reveal->ending != ENDING_NONE)
            return SIDES_BOTH;
        /* A copy that has its seal but not the orders behind it needs them again. */
        if (reveal || (side != party->side && party_find(party, STATEMENT_SEAL, side)))
            moved |= side;
    }
    return moved;
}

SideSet party_keys_awaited(const Party *party)
{
    Side other = side_other(party->side);
    if (party->game->step < 0)
        return other;
    SideSet awaited = game_status(party->game).awaited;
    return awaited && !(awaited & ~party_moved(party)) ? other : 0;
}

GArray *party_notes(const Party *party)
{
    GArray *notes = notes_new();
    for (guint i = 0; i < party->held->len; i++) {
        const Statement *note = party->held->pdata[i];
        if (note->kind == STATEMENT_NOTE && note->ending == ENDING_NONE &&
            (!note->offers_draw || note->step > party->game->step))
            notes_add(notes, note->side, note->offers_draw ? NULL : note->messages->pdata[0]);
    }
    return notes;
}

Ending party_held_ending(const Party *party, Side side, int step)
{
    Ending ending = ENDING_NONE;
    for (guint i = 0; i < party->held->len && ending != ENDING_RESIGN; i++) {
        const Statement *note = party->held->pdata[i];
        if (note->kind == STATEMENT_NOTE && note->side == side && note->ending != ENDING_NONE &&
            note->step <= step)
            ending = note->ending;
    }
    return ending;
}

bool party_offer_stands(const Party *party, Side side)
{
    for (guint i = 0; i < party->held->len; i++) {
        const Statement *note = party->held->pdata[i];
        if (note->kind == STATEMENT_NOTE && note->side == side && note->offers_draw &&
            note->step == party->game->step + 1)
            return true;
    }
    return sides_have(party->game->draw_offers, side);
}

Step *party_play(Party *party, Events *events, char **text, GError **error)
{
    Statement *const reveals[SIDE_SLOTS] = {NULL, party_find(party, STATEMENT_REVEAL, SIDE_ONE),
                                            party_find(party, STATEMENT_REVEAL, SIDE_TWO)};
    Step *step = pact_play(&party->pact, party->game, reveals, events, text, error);
    if (!step)
        return NULL;
    move_clear(&party->draft);
    party_prune(party);
    return step;
}

void party_prune(Party *party)
{
    if (party->game->step < 0)
        return;
    for (guint i = party->held->len; i-- > 0;) {
        const Statement *statement = party->held->pdata[i];
        bool waits_on = statement->kind == STATEMENT_NOTE &&
                        !statement_has_move(party->pact.promisers[statement->side]);
        if (statement->step <= party->game->step && !waits_on)
            g_ptr_array_remove_index(party->held, i);
    }
}

Packet *party_packet(const Party *party)
{
    Packet *packet = packet_new();
    packet->game = party->pact.invitation->game;
    packet->side = party->side;
    packet->public_key = signature_public_key(&party->secret);
    Statement *last = party->pact.promisers[party->side];
    if (last)
        g_ptr_array_add(packet->statements, statement_ref(last));
    if (last && last->kind == STATEMENT_INVITATION)
        packet->scenario = g_strdup(party->game->scenario->text);
    for (guint i = 0; i < party->held->len; i++) {
        Statement *statement = party->held->pdata[i];
        if (statement->side == party->side)
            g_ptr_array_add(packet->statements, statement_ref(statement));
    }
    return packet;
}
