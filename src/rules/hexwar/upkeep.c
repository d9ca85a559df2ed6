/* The end of a turn: recovery, repairs, arrivals and income. */
#include "base/text.h"
#include "rules/hexwar/hexwar.h"

#include <string.h>

static void tell(Events *events, const char *type, Side side, int robots, const char *rest)
{
    Event *event = events_add(events, type, side, "Upkeep: %s %s.", side_tag(side), rest);
    event_set_number(event, "robots", robots);
}

/* Bots play many upkeeps and want no words, so these are made only for `events`. */
#define TELL(events, type, side, robots, ...)                     \
    do {                                                          \
        if (events) {                                             \
            g_autofree char *rest = g_strdup_printf(__VA_ARGS__); \
            tell(events, type, side, robots, rest);               \
        }                                                         \
    } while (0)

static void recover(HexwarState *state, Side side, Events *events)
{
    Force *force = &state->forces[side];
    FOR_EACH_ARMY(number, force)
    {
        Army *army = &force->armies[number];
        army->ready += army->light;
        if (army->light > 0)
            TELL(events, "recovery", side, army->light,
                 "has %d dazed robot%s ready again in army %d, now %d strong", army->light,
                 text_plural(army->light), number, army->ready);
        army->light = army->heavy;
        army->heavy = 0;
    }
}

static void send_for_repair(const HexwarSetup *setup, HexwarState *state, Side side, Events *events)
{
    Force *force = &state->forces[side];
    FOR_EACH_ARMY(number, force)
    {
        Army *army = &force->armies[number];
        if (army->injured == 0 || hexwar_enemies_around(setup, state, side, army->hex))
            continue;
        TELL(events, "repair", side, army->injured,
             "sends %d injured from army %d for repair, due in %d turns", army->injured, number,
             DELAY_REPAIR);
        force->queue[DELAY_REPAIR] += army->injured;
        army->injured = 0;
    }
}

/* Why robots cannot arrive, or NULL. */
static const char *obstacle(const HexwarSetup *setup, const HexwarState *state, Side side)
{
    Hex home = setup->homes[side];
    if (hexes_have(state->forces[side_other(side)].occupied, home))
        return "an enemy stands on the home";
    if (hexwar_enemies_around(setup, state, side, home))
        return "an enemy is next to the home";
    if (!state->number_at[home] && !hexwar_free_number(&state->forces[side]))
        return "all 31 armies are in the field, none of them at home";
    return NULL;
}

static void arrive(const HexwarSetup *setup, HexwarState *state, Side side, Events *events)
{
    Force *force = &state->forces[side];
    Hex home = setup->homes[side];
    int due = force->queue[0];
    if (due == 0)
        return;
    const char *why_not = obstacle(setup, state, side);
    if (why_not) {
        force->queue[1] += due;
        TELL(events, "delay", side, due, "has %d robot%s waiting, as %s", due, text_plural(due),
             why_not);
    } else if (state->number_at[home]) {
        Army *army = &force->armies[state->number_at[home]];
        army->ready += due;
        TELL(events, "arrival", side, due, "adds %d robot%s to army %d at home, now %d strong", due,
             text_plural(due), state->number_at[home], army->ready);
    } else {
        int number = hexwar_free_number(force);
        hexwar_place(state, side, number, (Army){.hex = home, .ready = due});
        TELL(events, "arrival", side, due, "forms army %d of %d robot%s at home, %s", number, due,
             text_plural(due), hexwar_hex_name(&setup->board, home).text);
    }
}

static void earn_and_advance(HexwarState *state, Side side, Events *events)
{
    Force *force = &state->forces[side];
    int income = hexes_count(force->owned);
    force->queue[DELAY_INCOME] += income;
    TELL(events, "income", side, income, "earns %d robot%s, one a cell, due in %d turns", income,
         text_plural(income), DELAY_INCOME);
    memmove(force->queue, force->queue + 1, sizeof force->queue - sizeof force->queue[0]);
    force->queue[HEXWAR_QUEUE_SLOTS - 1] = 0;
}

void hexwar_upkeep(const HexwarSetup *setup, HexwarState *state, Events *events)
{
    FOR_EACH_SIDE (side)
        recover(state, side, events);
    FOR_EACH_SIDE (side)
        send_for_repair(setup, state, side, events);
    FOR_EACH_SIDE (side)
        arrive(setup, state, side, events);
    FOR_EACH_SIDE (side)
        earn_and_advance(state, side, events);
}
