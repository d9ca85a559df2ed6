/* A side's turn: moves, then each attack with its retreats and advance. */
#include "rules/counters/turn.h"
#include "base/text.h"

#include <string.h>

void counters_start(const Battle *battle, Position *position, Dice *dice G_GNUC_UNUSED,
                    Events *events)
{
    *position = (Position){.turn = 1, .mover = SIDE_ONE, .advancer = UNIT_NONE};
    FOR_EACH_SIDE (side)
        position->retreats_auto[side] = battle->retreats_auto;
    for (int index = 0; index < battle->victory.count; index++)
        position->holders[index] = (uint8_t)battle->victory.objectives[index].holder;
    for (Unit unit = 0; unit < battle->force.count; unit++) {
        const Counter *counter = &battle->force.counters[unit];
        bool placed = counter->start != CELL_NONE;
        position->places[unit] = (int16_t)(placed ? counter->start : PLACE_TO_COME);
        if (placed && battle->victory.numbers[counter->start])
            position->holders[battle->victory.numbers[counter->start] - 1] = (uint8_t)counter->side;
    }
    events_add(events, "start", SIDE_NONE, "The battle lasts %d turn%s. In each, {1} goes first.",
               battle->victory.turns, text_plural(battle->victory.turns));
}

static void set_standing_order(Position *position, Side side, Standing standing, Events *events)
{
    if (standing == STANDING_KEPT)
        return;
    position->retreats_auto[side] = standing == STANDING_AUTO;
    events_add(events, "standing", side, "From now on %s %s.", side_tag(side),
               standing == STANDING_AUTO ? "is not asked where to fall back"
                                         : "is asked where to fall back");
}

static void move_and_declare(Field *field, const Orders *orders, Events *events)
{
    Position *position = &field->position;
    for (int index = 0; index < orders->move_count; index++)
        counters_make_move(field, &orders->moves[index], events);
    position->attacks.count = orders->attacks.count;
    memcpy(position->attacks.items, orders->attacks.items,
           (size_t)orders->attacks.count * sizeof(Attack));
    if (orders->move_count == 0 && orders->attacks.count == 0)
        events_add(events, "pass", position->mover, "%s makes no move and no attack.",
                   side_tag(position->mover));
}

static Cell chosen_retreat(const Orders *orders, Unit unit)
{
    for (int index = 0; index < orders->retreat_count; index++)
        if (orders->retreats[index].unit == unit)
            return orders->retreats[index].to;
    return CELL_NONE;
}

static void tell_wait(const Field *field, Unit unit, Events *events)
{
    const Counter *counter = counters_counter(field, unit);
    g_autofree char *choices = counters_describe_choices(field, unit);
    Event *event = events_add(events, "awaiting", counter->side, "%s must choose: %s.",
                              side_tag(counter->side), choices);
    event_set_text(event, "unit", counter->id);
}

/* False if a retreat has to be chosen first. */
static bool finish_combat(Field *field, const Orders *orders, Events *events)
{
    while (field->position.retreating.count > 0) {
        Unit unit = field->position.retreating.units[0];
        if (!counters_retreat(field, chosen_retreat(orders, unit), events)) {
            if (events)
                tell_wait(field, unit, events);
            return false;
        }
    }
    counters_advance(field, events);
    return true;
}

static void end_turn(Position *position)
{
    position->attacks.count = 0;
    position->fought = 0;
    position->turn += position->mover == SIDE_TWO;
    position->mover = side_other(position->mover);
}

void counters_play(Field *field, Side side, const Orders *orders, Dice *dice, Events *events)
{
    Position *position = &field->position;
    set_standing_order(position, side, orders->standing, events);
    if (position->retreating.count == 0)
        move_and_declare(field, orders, events);
    else if (!finish_combat(field, orders, events))
        return;

    if (!dice) {
        for (int index = position->fought; index < position->attacks.count; index++)
            counters_forecast(field, &position->attacks.items[index], events);
        return;
    }
    while (position->fought < position->attacks.count) {
        counters_fight(field, &position->attacks.items[position->fought++], dice, events);
        if (!finish_combat(field, orders, events))
            return;
    }
    end_turn(position);
}

static void play(const Battle *battle, Position *position, Side side, const Orders *orders,
                 Dice *dice, Events *events)
{
    g_autoptr(Field) field = counters_field_new(battle, position);
    counters_play(field, side, orders, dice, events);
    *position = field->position;
}

void counters_resolve(const Battle *setup, Position *state, const Orders *const orders[SIDE_SLOTS],
                      Dice *dice, Events *events)
{
    Side side = orders[SIDE_ONE] ? SIDE_ONE : SIDE_TWO;
    play(setup, state, side, orders[side], dice, events);
}

void counters_preview(const Battle *setup, Position *state, Side side, const Orders *orders,
                      Events *events)
{
    play(setup, state, side, orders, NULL, events);
}
