/* Reads `move`, `enter` and a unit's `pass`. */
#include "rules/counters/reader.h"

#include "hex/route.h"

/* The next hex or direction, past the words that only join them. */
static bool next_place(const char **text, CellName *word)
{
    while (counters_next_word(text, word))
        if (g_ascii_isdigit(*word->text) || direction_parse(word->text) != DIRECTION_NONE)
            return true;
    return false;
}

static bool read_step(Reader *reader, March *march, const char *word, int line)
{
    const Grid *grid = &reader->field->battle->map.grid;
    Direction side = route_read_direction(grid, word, line, reader->mistakes);
    if (side == DIRECTION_NONE)
        return false;
    if (counters_step_bar(march, side) != BAR_NONE)
        return mistakes_take(reader->mistakes, line, counters_explain_step(march, side));
    counters_step(march, side);
    return true;
}

static bool read_leg(Reader *reader, March *march, const char *word, int line)
{
    Cell goal = route_read_cell(&reader->field->battle->map.grid, word, line, reader->mistakes);
    if (goal == CELL_NONE)
        return false;
    Reach *reach = counters_reach(reader->field);
    counters_search(reach, march, goal);
    if (reach_cost(reach, goal) == REACH_CLOSED)
        return mistakes_take(reader->mistakes, line, counters_explain_goal(reach, march, goal));
    counters_follow(march, reach, goal);
    return true;
}

static bool read_way(Reader *reader, March march, const char *way, int line)
{
    for (CellName word; next_place(&way, &word);) {
        /* One digit is a direction, as in the other games. */
        bool is_hex = g_ascii_isdigit(word.text[0]) && word.text[1];
        if (!(is_hex ? read_leg : read_step)(reader, &march, word.text, line))
            return false;
    }
    if (!counters_may_stop(reader->field, march.move.unit, march.at)) {
        March start = counters_march(reader->field, march.move.unit, march.move.entry);
        return mistakes_take(
            reader->mistakes, line,
            counters_explain_goal(counters_reach(reader->field), &start, march.at));
    }
    /* "move A to" its own hex is a way to stay. */
    if (march.spent > 0) {
        reader->orders->moves[reader->orders->move_count++] = march.move;
        counters_place(reader->field, march.move.unit, march.at);
    }
    return true;
}

static bool refuse_off_map(Reader *reader, Unit unit, int line)
{
    const Field *field = reader->field;
    const Counter *counter = counters_counter(field, unit);
    if (!counters_may_enter(field, unit))
        return mistakes_add(reader->mistakes, line, "%s arrives on turn %d, and this is turn %d",
                            counter->id, counter->arrival, field->position.turn);
    const EntryZone *zone = &field->battle->force.zones[counter->zone];
    g_autofree char *hexes = counters_list_zone(field, zone);
    return mistakes_add(
        reader->mistakes, line, "%s is not on the map yet; it enters at %s, as in \"enter %s %s\"",
        counter->id, hexes, counter->id, counters_hex_name(field, zone->hexes[0]).text);
}

static bool read_entry(Reader *reader, Unit unit, const char *way, int line)
{
    const Field *field = reader->field;
    const Counter *counter = counters_counter(field, unit);
    if (field->position.places[unit] >= 0)
        return mistakes_add(
            reader->mistakes, line, "%s is already on the map, at %s; use \"move %s\"", counter->id,
            counters_hex_name(field, field->position.places[unit]).text, counter->id);
    CellName word;
    if (!counters_may_enter(field, unit) || !next_place(&way, &word) ||
        !g_ascii_isdigit(*word.text))
        return refuse_off_map(reader, unit, line);
    Cell entry = route_read_cell(&field->battle->map.grid, word.text, line, reader->mistakes);
    if (entry == CELL_NONE)
        return false;
    if (!counters_zone_has(&field->battle->force.zones[counter->zone], entry) ||
        counters_entry_bar(field, unit, entry) != BAR_NONE)
        return mistakes_take(reader->mistakes, line, counters_explain_entry(field, unit, entry));
    return read_way(reader, counters_march(field, unit, entry), way, line);
}

static bool read_march(Reader *reader, Unit unit, const Clause *clause)
{
    if (clause->form == FORM_ENTER)
        return read_entry(reader, unit, clause->parts[2], clause->line);
    if (reader->field->position.places[unit] < 0)
        return refuse_off_map(reader, unit, clause->line);
    return read_way(reader, counters_march(reader->field, unit, CELL_NONE), clause->parts[2],
                    clause->line);
}

void counters_read_move(Reader *reader, const Clause *clause)
{
    Unit unit = counters_read_unit(reader, reader->side, clause->parts[1], clause->line);
    if (unit == UNIT_NONE)
        return;
    if (reader->moved[unit]) {
        mistakes_add(reader->mistakes, clause->line,
                     "%s already has an order on line %d, and a unit moves once a turn; put its "
                     "whole way in one order",
                     counters_counter(reader->field, unit)->id, reader->moved[unit]);
        return;
    }
    reader->moved[unit] = MAX(clause->line, 1);
    reader->lost[unit] = clause->form != FORM_STAY && !read_march(reader, unit, clause);
}
