/* The sequence of play, from the set-up to victory. */
#include "rules/hexwar/hexwar.h"

void hexwar_start(const HexwarSetup *setup, HexwarState *state, Dice *dice, Events *events)
{
    *state = setup->opening;
    int total = 0;
    for (int slot = 0; slot < HEXWAR_QUEUE_SLOTS; slot++) {
        int robots =
            setup->queue_least + dice_roll(dice, setup->queue_most - setup->queue_least + 1);
        FOR_EACH_SIDE (side)
            state->forces[side].queue[slot] = robots;
        total += robots;
    }
    events_add(events, "setup", SIDE_NONE,
               "The dice fill both queues alike: %d robots over the first %d turns. {1} starts.",
               total, HEXWAR_QUEUE_SLOTS);
}

int hexwar_progress(const HexwarSetup *setup, const HexwarState *state, Side side)
{
    const Force *force = &state->forces[side];
    switch (setup->victory) {
    case VICTORY_CAPITAL:
        return hexes_have(force->owned, setup->homes[side_other(side)]);
    case VICTORY_CITIES:
        return hexes_count(force->owned & setup->cities);
    case VICTORY_HEXES:
        return hexes_count(force->owned);
    case VICTORY_CONTROL:
        break;
    }
    int count = 0;
    for (HexSet held = force->occupied & setup->cities; held;)
        count += !hexwar_enemies_around(setup, state, side, hexes_take(&held));
    return count;
}

static Side side_at_goal(const HexwarSetup *setup, const HexwarState *state)
{
    Side mover = state->mover, other = side_other(mover);
    if (setup->victory != VICTORY_CONTROL && hexwar_progress(setup, state, mover) >= setup->goal)
        return mover;
    return hexwar_progress(setup, state, other) >= setup->goal ? other : SIDE_NONE;
}

static Side side_with_more_cells(const HexwarState *state)
{
    int lead =
        hexes_count(state->forces[SIDE_ONE].owned) - hexes_count(state->forces[SIDE_TWO].owned);
    return lead > 0 ? SIDE_ONE : lead < 0 ? SIDE_TWO : SIDE_NONE;
}

void hexwar_finish_step(const HexwarSetup *setup, HexwarState *state, Dice *dice, Events *events)
{
    /* Judged before upkeep can raise an army in the capital and so take it back. */
    Side conqueror = setup->victory == VICTORY_CAPITAL ? side_at_goal(setup, state) : SIDE_NONE;
    bool turn_ends = state->mover == SIDE_TWO;
    hexwar_fight(setup, state, dice, events);
    if (turn_ends)
        hexwar_upkeep(setup, state, events);

    state->winner = conqueror != SIDE_NONE ? conqueror : side_at_goal(setup, state);
    if (state->winner != SIDE_NONE) {
        state->outcome = OUTCOME_GOAL;
    } else if (turn_ends && setup->limit > 0 && state->turn >= setup->limit) {
        state->outcome = OUTCOME_LIMIT;
        state->winner = side_with_more_cells(state);
    } else {
        state->turn += turn_ends;
        state->mover = side_other(state->mover);
    }
}

static void make_marches(const HexwarSetup *setup, HexwarState *state, const HexwarOrders *orders,
                         Events *events)
{
    if (orders->count == 0)
        events_add(events, "pass", state->mover, "%s moves no army.", side_tag(state->mover));
    for (int index = 0; index < orders->count; index++)
        hexwar_march(setup, state, state->mover, &orders->marches[index], events);
}

void hexwar_resolve(const HexwarSetup *setup, HexwarState *state,
                    const HexwarOrders *const orders[SIDE_SLOTS], Dice *dice, Events *events)
{
    make_marches(setup, state, orders[state->mover], events);
    hexwar_finish_step(setup, state, dice, events);
}

void hexwar_preview(const HexwarSetup *setup, HexwarState *state, Side side G_GNUC_UNUSED,
                    const HexwarOrders *orders, Events *events)
{
    make_marches(setup, state, orders, events);
    hexwar_tell_odds(setup, state, events);
}

Status hexwar_status(const HexwarSetup *setup, const HexwarState *state)
{
    static const char *const goals[][SIDE_SLOTS] = {
        [VICTORY_CAPITAL] = {NULL, "{1} entered the enemy capital",
                             "{2} entered the enemy capital"},
        [VICTORY_CITIES] = {NULL, "{1} owns enough cities", "{2} owns enough cities"},
        [VICTORY_CONTROL] = {NULL, "{1} controls enough cities", "{2} controls enough cities"},
        [VICTORY_HEXES] = {NULL, "{1} owns enough cells", "{2} owns enough cells"},
    };
    static const char *const limits[SIDE_SLOTS] = {
        "both own as many cells at the turn limit",
        "{1} owns more cells at the turn limit",
        "{2} owns more cells at the turn limit",
    };
    if (state->outcome == OUTCOME_OPEN)
        return (Status){.awaited = state->mover};
    const char *const *reasons = state->outcome == OUTCOME_GOAL ? goals[setup->victory] : limits;
    return (Status){.winner = state->winner, .reason = reasons[state->winner]};
}
