/* The sequence of play: the set-up, then turns of movement, combat and recovery. */
#include "rules/capitals/capitals.h"

#include "rules/capitals/tell.h"

void capitals_start(const CapitalsSetup *setup, CapitalsState *state, Dice *dice, Events *events)
{
    if (!capitals_place_terrain(setup, &state->map, dice))
        state->map = setup->spare;
    state->position = setup->start;
    Side first = setup->first != SIDE_NONE ? setup->first : (Side)(SIDE_ONE + dice_roll(dice, 2));
    state->position.mover = capitals_army_size(&setup->start, first) ? first : side_other(first);
    capitals_tell_start(events, setup, state->position.mover);
}

Status capitals_status(const CapitalsSetup *setup, const CapitalsState *state)
{
    const CapitalsPosition *position = &state->position;
    if (position->winner != SIDE_NONE)
        return (Status){.winner = position->winner,
                        .reason = position->winner == SIDE_ONE ? "{1} took the capital"
                                                               : "{2} took the capital"};
    if (setup->limit > 0 && position->turns >= setup->limit)
        return (Status){.reason = "the limit of steps was reached with neither capital taken"};
    return (Status){.awaited = position->mover};
}

void capitals_make_move(const CapitalsSetup *setup, CapitalsPosition *position, Side side,
                        const CapitalsMove *move, Events *events)
{
    Division *division = &position->armies[side][move->division];
    capitals_tell_move(events, setup, position, side, move);
    for (int index = 0; index < move->length; index++)
        division->cell = grid_neighbour(&setup->grid, division->cell, move->route[index]);
    if (division->cell == setup->capitals[side_other(side)]) {
        position->winner = side;
        events_add(events, "victory", side,
                   "Division %s enters the enemy capital. That wins at once for %s, with no "
                   "further move or fight.",
                   capitals_id(side, move->division).text, side_tag(side));
    }
}

int capitals_choose_target(const CapitalsSetup *setup, const CapitalsPosition *position, Side side,
                           int division, DirectionSet ordered)
{
    const Division *own = &position->armies[side][division];
    const Division *enemies = position->armies[side_other(side)];
    int weakest = CAPITALS_NOBODY;
    for (Direction direction = 0; own->strength > 0 && direction < DIRECTION_COUNT; direction++) {
        Cell next = grid_neighbour(&setup->grid, own->cell, direction);
        int enemy = capitals_division_at(position, side_other(side), next);
        if (enemy == CAPITALS_NOBODY)
            continue;
        if (ordered & 1u << direction)
            return enemy;
        if (weakest == CAPITALS_NOBODY || enemies[enemy].strength < enemies[weakest].strength)
            weakest = enemy;
    }
    return weakest;
}

static CapitalsFight plan_fight(const CapitalsSetup *setup, const CapitalsPosition *position,
                                const CapitalsOrders *orders, Side side, int division)
{
    DirectionSet ordered = orders->targets[division];
    return (CapitalsFight){
        .side = side,
        .attacker = division,
        .defender = capitals_choose_target(setup, position, side, division, ordered),
        .ordered = ordered,
    };
}

static void fight_out(const CapitalsSetup *setup, CapitalsPosition *position, CapitalsFight *fight,
                      Dice *dice, Events *events)
{
    Division *attacker = &position->armies[fight->side][fight->attacker];
    Division *defender = &position->armies[side_other(fight->side)][fight->defender];
    int attack = attacker->strength, defence = defender->strength;
    do {
        int roll = dice_roll(dice, attack + defence);
        fight->rolls[fight->roll_count++] = roll;
        if (roll < capitals_hitting_faces(attack))
            defence--;
        else
            attack--;
    } while (attack > 0 && defence > 0 && !setup->single);
    capitals_tell_fight(events, setup, position, fight);
    *attacker = (Division){attack > 0 ? attacker->cell : 0, attack};
    *defender = (Division){defence > 0 ? defender->cell : 0, defence};
}

static void move_army(const CapitalsSetup *setup, CapitalsPosition *position, Side side,
                      const CapitalsOrders *orders, Events *events)
{
    if (orders->move_count == 0)
        events_add(events, "pass", side, "The divisions of %s stay where they are.",
                   side_tag(side));
    for (int index = 0; index < orders->move_count; index++)
        capitals_make_move(setup, position, side, &orders->moves[index], events);
}

static void recover(const CapitalsSetup *setup, CapitalsPosition *position, Side side,
                    Events *events)
{
    for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
        Division *division = &position->armies[side][index];
        int full = setup->start.armies[side][index].strength;
        int gain = MIN(setup->recovery, full - division->strength);
        if (division->strength == 0 || gain == 0)
            continue;
        division->strength += gain;
        events_add(events, "recovery", side, "Division %s recovers from %d to %d.",
                   capitals_id(side, index).text, division->strength - gain, division->strength);
    }
}

void capitals_play_turn(const CapitalsSetup *setup, CapitalsPosition *position,
                        const CapitalsOrders *orders, Dice *dice, Events *events)
{
    Side side = position->mover;
    position->turns++;
    move_army(setup, position, side, orders, events);
    if (position->winner != SIDE_NONE)
        return;
    for (int division = 0; division < CAPITALS_DIVISIONS; division++) {
        CapitalsFight fight = plan_fight(setup, position, orders, side, division);
        if (fight.defender != CAPITALS_NOBODY)
            fight_out(setup, position, &fight, dice, events);
        else if (fight.ordered)
            events_add(events, "no-target", side,
                       "Division %s does not fight: its target is already destroyed.",
                       capitals_id(side, division).text);
    }
    recover(setup, position, side, events);
    if (capitals_army_size(position, side_other(side)) > 0)
        position->mover = side_other(side);
    else
        events_add(events, "skipped", side_other(side),
                   "With no divisions left, %s is skipped. %s must still take the capital.",
                   side_tag(side_other(side)), side_tag(side));
}

void capitals_resolve(const CapitalsSetup *setup, CapitalsState *state,
                      const CapitalsOrders *const orders[SIDE_SLOTS], Dice *dice, Events *events)
{
    CapitalsPosition *position = &state->position;
    capitals_play_turn(setup, position, orders[position->mover], dice, events);
}

void capitals_preview(const CapitalsSetup *setup, CapitalsState *state, Side side,
                      const CapitalsOrders *orders, Events *events)
{
    CapitalsPosition *position = &state->position;
    move_army(setup, position, side, orders, events);
    if (position->winner != SIDE_NONE)
        return;
    bool attacked[CAPITALS_DIVISIONS] = {false};
    for (int division = 0; division < CAPITALS_DIVISIONS; division++) {
        CapitalsFight fight = plan_fight(setup, position, orders, side, division);
        if (fight.defender == CAPITALS_NOBODY)
            continue;
        capitals_tell_odds(events, setup, position, &fight, attacked[fight.defender]);
        attacked[fight.defender] = true;
    }
}
