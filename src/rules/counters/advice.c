/* What a player needs at hand to write orders: the score, the table, and examples. */
#include "rules/counters/describe.h"

#include "rules/counters/orders.h"
#include "rules/counters/victory.h"

static void add_pending(const Field *field, View *view)
{
    static const char heading[] = "Still to be settled";
    const Position *position = &field->position;
    if (position->retreating.count == 0)
        return;
    for (int index = 0; index < position->retreating.count; index++) {
        Unit unit = position->retreating.units[index];
        g_autofree char *choices = counters_describe_choices(field, unit);
        view_add_note(view, heading,
                      view_text(view, "%s%s's %s.", index ? "Then, as things stand, " : "",
                                side_tag(counters_counter(field, unit)->side), choices));
    }
    if (position->advancer != UNIT_NONE)
        view_add_note(view, heading,
                      view_text(view, "Then %s's %s advances to %s.", side_tag(position->mover),
                                counters_counter(field, position->advancer)->id,
                                counters_hex_name(field, position->vacated).text));
    for (int index = position->fought; index < position->attacks.count; index++) {
        g_autofree char *text = counters_describe_attack(field, &position->attacks.items[index]);
        view_add_note(view, heading, view_text(view, "Then %s.", text));
    }
}

static void add_objectives(const Field *field, View *view)
{
    const Victory *victory = &field->battle->victory;
    if (victory->count == 0) {
        view_add_note(view, "Objectives", "None: a side wins by eliminating every enemy unit.");
        return;
    }
    const char *heading = view_text(view, "Objectives, counted after turn %d", victory->turns);
    for (int index = 0; index < victory->count; index++) {
        const Objective *objective = &victory->objectives[index];
        Side holder = (Side)field->position.holders[index];
        view_add_note(view, heading,
                      view_text(view, "%s%s%s: held by %s",
                                counters_hex_name(field, objective->cell).text,
                                *objective->name ? " " : "", objective->name,
                                holder ? side_tag(holder) : "nobody"));
    }
    view_add_note(view, heading,
                  view_text(view, "{1} has %d and needs %d; {2} has %d and needs %d.",
                            counters_objectives_held(field->battle, &field->position, SIDE_ONE),
                            victory->needs[SIDE_ONE],
                            counters_objectives_held(field->battle, &field->position, SIDE_TWO),
                            victory->needs[SIDE_TWO]));
}

static void add_table(const Results *results, View *view)
{
    const char *heading = results->by_odds ? "Results, by odds rounded down, then left by the shift"
                                           : "Results, by attack less defence less the shift";
    int width = results->by_odds ? 5 : 3;
    bool exchanges = false;
    g_autoptr(GString) line = g_string_new("die");
    for (int column = 0; column < results->columns; column++)
        g_string_append_printf(line, " %*s", width, results->heads[column].label);
    view_add_note(view, heading, line->str);
    for (int face = 0; face < results->faces; face++) {
        g_string_printf(line, "%3d", face + 1);
        for (int column = 0; column < results->columns; column++) {
            Outcome outcome = results->cells[face][column];
            g_string_append_printf(line, " %*s", width, counters_outcome_code(outcome));
            exchanges = exchanges || outcome == OUTCOME_EX;
        }
        view_add_note(view, heading, line->str);
    }
    view_add_note(view, heading, "A attackers, D defender; E eliminated, R retreat; NR no result");
    if (exchanges)
        view_add_note(view, heading, "EX the defender is lost, and attackers of its strength");
}

void counters_add_notes(const Field *field, View *view)
{
    add_pending(field, view);
    add_objectives(field, view);
    if (counters_status(field->battle, &field->position).awaited)
        add_table(&field->battle->results, view);
}

/* Where the march could stop that is nearest to an objective which its side lacks. */
static bool march_ahead(Field *field, March *march)
{
    const Battle *battle = field->battle;
    Side side = counters_counter(field, march->move.unit)->side;
    Cell aim = grid_size(&battle->map.grid) / 2, best = CELL_NONE;
    for (int index = battle->victory.count - 1; index >= 0; index--)
        if (field->position.holders[index] != side)
            aim = battle->victory.objectives[index].cell;
    Reach *reach = counters_reach(field);
    counters_search(reach, march, CELL_NONE);
    const Cell *cells = NULL;
    for (int index = 1, count = reach_cells(reach, &cells); index < count; index++)
        if (counters_may_stop(field, march->move.unit, cells[index]) &&
            (best == CELL_NONE || grid_distance(&battle->map.grid, cells[index], aim) <
                                      grid_distance(&battle->map.grid, best, aim)))
            best = cells[index];
    if (best != CELL_NONE)
        counters_follow(march, reach, best);
    return best != CELL_NONE;
}

static bool add_move_example(Field *field, Unit unit, View *view)
{
    if (field->position.places[unit] < 0)
        return false;
    March march = counters_march(field, unit, CELL_NONE);
    if (!march_ahead(field, &march))
        return false;
    const char *id = counters_counter(field, unit)->id;
    view_add_example(view,
                     view_text(view, "move %s to %s", id, counters_hex_name(field, march.at).text),
                     "by the cheapest way");
    g_autoptr(GString) route = g_string_new(NULL);
    for (int index = 0; index < march.move.length; index++)
        g_string_append_printf(route, " %s", direction_name((Direction)march.move.route[index]));
    if (march.move.length <= HEX_SIDES)
        view_add_example(view, view_text(view, "move %s%s", id, route->str),
                         "the same, hex by hex");
    return true;
}

static bool add_entry_example(Field *field, Unit unit, View *view)
{
    const Counter *counter = counters_counter(field, unit);
    const EntryZone *zone = &field->battle->force.zones[counter->zone];
    for (int index = 0; counters_may_enter(field, unit) && index < zone->count; index++) {
        Cell entry = zone->hexes[index];
        if (field->spots[entry].occupant != UNIT_NONE)
            continue;
        March march = counters_march(field, unit, entry);
        bool goes_on = march_ahead(field, &march);
        view_add_example(view,
                         view_text(view, "enter %s %s%s%s", counter->id,
                                   counters_hex_name(field, entry).text, goes_on ? " to " : "",
                                   goes_on ? counters_hex_name(field, march.at).text : ""),
                         "brings on a reinforcement");
        return true;
    }
    return false;
}

static bool add_attack_example(Field *field, Unit unit, View *view)
{
    Side side = field->position.mover;
    Cell cell = field->position.places[unit];
    if (cell < 0 || !counters_in_enemy_zone(field, side, cell))
        return false;
    Attack attack = {.defender = counters_units_beside(field, side_other(side), cell).units[0],
                     .advancer = (int16_t)unit};
    Cell target = field->position.places[attack.defender];
    attack.attackers = counters_units_beside(field, side, target);
    g_autoptr(GString) order = g_string_new(NULL);
    counters_write_attack(field->battle, &attack, target, order);
    int column = counters_odds(field, &attack).column;
    view_add_example(view, g_strchomp(order->str),
                     view_text(view, "on column %s; \"advance\" is optional",
                               field->battle->results.heads[column].label));
    return true;
}

static bool add_first(Field *field, View *view, bool (*add)(Field *field, Unit unit, View *view))
{
    for (Unit unit = 0; unit < field->battle->force.count; unit++)
        if (counters_counter(field, unit)->side == field->position.mover && add(field, unit, view))
            return true;
    return false;
}

static void add_retreat_examples(const Field *field, View *view)
{
    Unit unit = field->position.retreating.units[0];
    const Map *map = &field->battle->map;
    Cell choices[HEX_SIDES];
    for (int index = 0, count = counters_retreat_choices(field, unit, choices); index < count;
         index++) {
        Direction side =
            grid_direction_to(&map->grid, field->position.places[unit], choices[index]);
        view_add_example(view,
                         view_text(view, "retreat %s %s", counters_counter(field, unit)->id,
                                   counters_hex_name(field, choices[index]).text),
                         view_text(view, "%s, into %s", direction_name(side),
                                   map->terrains[map->hexes[choices[index]].top].name));
    }
    view_add_example(view, "retreats auto", "takes the first of these, now and from now on");
}

void counters_add_examples(Field *field, View *view)
{
    if (field->position.retreating.count) {
        add_retreat_examples(field, view);
        return;
    }
    add_first(field, view, add_move_example);
    add_first(field, view, add_entry_example);
    bool attacks = add_first(field, view, add_attack_example);
    view_add_example(view, "pass", "no moves and no attacks this turn");
    if (!attacks)
        view_add_note(view, "To attack, once your moves bring you next to an enemy",
                      "attack HEX with UNITS advance UNIT   (\"advance\" is optional)");
    Side mover = field->position.mover;
    view_add_note(
        view, "Retreats",
        view_text(view,
                  field->position.retreats_auto[mover]
                      ? "The game picks them for %s; add \"retreats ask\" to a turn to choose."
                      : "%s is asked each time; add \"retreats auto\" to a turn to save mail.",
                  side_tag(mover)));
}
