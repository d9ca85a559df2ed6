/* Playing a move, and the ways that a game ends. */
#include "rules/baghchal/baghchal.h"

void baghchal_start(const BaghchalSetup *setup, BaghchalState *state, Dice *dice G_GNUC_UNUSED,
                    Events *events)
{
    state->board = setup->start;
    events_add(events, "start", setup->start.mover,
               "The goats are played by {1} and the tigers by {2}. The %s start.",
               setup->start.mover == SIDE_GOATS ? "goats" : "tigers");
}

int baghchal_repeats(const BaghchalState *state)
{
    int repeats = 0;
    for (int index = state->quiet - 2; index >= 0; index -= 2)
        repeats += state->earlier[index].goats == state->board.goats &&
                   state->earlier[index].tigers == state->board.tigers;
    return repeats;
}

Status baghchal_status(const BaghchalSetup *setup, const BaghchalState *state)
{
    BaghchalMove moves[BAGHCHAL_MAX_MOVES];
    if (baghchal_captured(&state->board) >= setup->captures)
        return (Status){.winner = SIDE_TIGERS, .reason = "the tigers captured enough goats"};
    if (baghchal_moves(&state->board, moves) == 0)
        return state->board.mover == SIDE_TIGERS
                   ? (Status){.winner = SIDE_GOATS, .reason = "the tigers have no move"}
                   : (Status){.winner = SIDE_TIGERS, .reason = "the goats have no move"};
    if (baghchal_repeats(state) >= 2)
        return (Status){.reason = "the same position came up for the third time"};
    if (state->quiet >= BAGHCHAL_QUIET_LIMIT)
        return (Status){.reason = "100 steps passed without a capture"};
    return (Status){.awaited = state->board.mover};
}

static void tell_move(const BaghchalSetup *setup, const BaghchalBoard *after, BaghchalMove move,
                      Events *events)
{
    Side side = side_other(after->mover);
    CellName to = baghchal_name(move.to);
    if (move.from == CELL_NONE) {
        event_extend_path(events_add(events, "place", side,
                                     "A goat is placed on %s, leaving %d in hand.", to.text,
                                     after->hand),
                          to.text);
        return;
    }
    CellName from = baghchal_name(move.from);
    Event *event;
    if (move.over == CELL_NONE) {
        event = events_add(events, "move", side, "The %s on %s moves to %s.",
                           side == SIDE_GOATS ? "goat" : "tiger", from.text, to.text);
    } else {
        CellName over = baghchal_name(move.over);
        event =
            events_add(events, "capture", side,
                       "The tiger on %s jumps to %s and captures the goat on %s: %d of %d.",
                       from.text, to.text, over.text, baghchal_captured(after), setup->captures);
        event_mark_fight(event, from.text, over.text);
    }
    event_extend_path(event, from.text);
    event_extend_path(event, to.text);
}

void baghchal_preview(const BaghchalSetup *setup, BaghchalState *state, Side side G_GNUC_UNUSED,
                      const BaghchalMove *orders, Events *events)
{
    BaghchalMove move = *orders;
    if (state->board.hand == 0 && move.over == CELL_NONE)
        state->earlier[state->quiet++] = state->board;
    else
        state->quiet = 0;
    state->board = baghchal_after(state->board, move);
    if (events)
        tell_move(setup, &state->board, move, events);
}

/* With no dice and no secrets, a preview is the whole step. */
void baghchal_resolve(const BaghchalSetup *setup, BaghchalState *state,
                      const BaghchalMove *const orders[SIDE_SLOTS], Dice *dice G_GNUC_UNUSED,
                      Events *events)
{
    Side side = state->board.mover;
    baghchal_preview(setup, state, side, orders[side], events);
}
