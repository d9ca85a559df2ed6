/* Reads a scenario: its options, cities, homes, first armies and the draw for the queue. */
#include "rules/hexwar/hexwar.h"

enum { MAX_FIRST_STRENGTH = 9999, MAX_FIRST_SLOT = 999 };

static const char *const victories[] = {"capital", "cities", "control", "hexes", NULL};
static const char *const usual[] = {"usual", NULL};
static const int usual_goals[] = {
    [VICTORY_CAPITAL] = 1, [VICTORY_CITIES] = 8, [VICTORY_CONTROL] = 6, [VICTORY_HEXES] = 40};

const OptionSpec hexwar_options[] = {
    {"moves", OPTION_NUMBER, "1", "cells that an army may move in a turn", 1, HEXWAR_MAX_MOVES,
     NULL},
    {"limit", OPTION_NUMBER, "60", "turns until the side with more cells wins; 0 for none", 0,
     49999, NULL},
    {"victory", OPTION_CHOICE, "cities", "the way to win", 0, 0, victories},
    {"goal", OPTION_NUMBER, "usual", "cities or cells that win; usual is 8, 6 or 40 by victory", 1,
     HEX_COUNT, usual},
    {0},
};

static void read_options(HexwarSetup *setup, const Scenario *scenario)
{
    setup->moves = scenario_number(scenario, "moves");
    setup->limit = scenario_number(scenario, "limit");
    setup->victory = (Victory)scenario_choice(scenario, "victory");
    bool counted = setup->victory != VICTORY_CAPITAL && scenario_choice(scenario, "goal") < 0;
    setup->goal = counted ? scenario_number(scenario, "goal") : usual_goals[setup->victory];
}

static void read_cities(HexwarSetup *setup, const Line *line, Mistakes *mistakes)
{
    for (int index = 1; index < line->count; index++) {
        Hex hex = hexwar_hex_read(&setup->board, line->words[index], line->number, mistakes);
        if (hex == HEX_NONE)
            return;
        if (hexes_have(setup->cities, hex)) {
            mistakes_add(mistakes, line->number, "%s is a city already", line->words[index]);
            return;
        }
        setup->cities |= hexes_of(hex);
    }
}

static void read_homes(HexwarSetup *setup, const Line *line, Mistakes *mistakes)
{
    if (!line_expect(line, 3, 3, "homes 8.4 0.4", mistakes))
        return;
    FOR_EACH_SIDE (side)
        setup->homes[side] =
            hexwar_hex_read(&setup->board, line->words[side], line->number, mistakes);
    Hex one = setup->homes[SIDE_ONE], two = setup->homes[SIDE_TWO];
    if (one != HEX_NONE && two != HEX_NONE && setup->board.distance[one][two] < 2)
        mistakes_add(mistakes, line->number, "the homes must have a cell or more between them");
}

static void read_map(HexwarSetup *setup, Section map, Mistakes *mistakes)
{
    const Line *homes = section_find(map, "homes");
    if (!homes)
        mistakes_add(mistakes, map.heading, "[map] needs a line such as \"homes 8.4 0.4\"");
    for (const Line *line = map.lines; line && line < map.lines + map.count; line++) {
        if (line_is(line, "cities"))
            read_cities(setup, line, mistakes);
        else if (line == homes)
            read_homes(setup, line, mistakes);
        else
            mistakes_add(mistakes, line->number,
                         "[map] takes lines of \"cities\" and one of \"homes\"");
    }
}

static bool read_army(HexwarSetup *setup, const Line *line, Mistakes *mistakes)
{
    int side = 0;
    Army army = {0};
    if (!line_expect(line, 3, 3, "SIDE CELL STRENGTH", mistakes) ||
        !line_number(line, 0, "the side", SIDE_ONE, SIDE_TWO, &side, mistakes) ||
        !line_number(line, 2, "the strength", 1, MAX_FIRST_STRENGTH, &army.ready, mistakes))
        return false;
    army.hex = hexwar_hex_read(&setup->board, line->words[1], line->number, mistakes);
    if (army.hex == HEX_NONE)
        return false;
    if (setup->opening.number_at[army.hex])
        return mistakes_add(mistakes, line->number, "%s holds an army already", line->words[1]);
    int number = hexwar_free_number(&setup->opening.forces[side]);
    if (number == 0)
        return mistakes_add(mistakes, line->number, "a side has at most %d armies",
                            HEXWAR_MAX_ARMIES);
    hexwar_place(&setup->opening, (Side)side, number, army);
    return true;
}

static void read_armies(HexwarSetup *setup, Section armies, Mistakes *mistakes)
{
    bool all_read = true;
    for (int index = 0; index < armies.count; index++)
        all_read &= read_army(setup, &armies.lines[index], mistakes);
    FOR_EACH_SIDE (side)
        if (all_read && !setup->opening.forces[side].numbers)
            mistakes_add(mistakes, armies.heading,
                         "side %d has no army; [armies] needs a line such as \"%d %s 40\"", side,
                         side, side == SIDE_ONE ? "8.4" : "0.4");
}

static void read_queue(HexwarSetup *setup, Section queue, Mistakes *mistakes)
{
    for (int index = 0; index < queue.count; index++) {
        const Line *line = &queue.lines[index];
        if (index > 0 || !line_is(line, "draw") || line->count != 3)
            mistakes_add(mistakes, line->number, "[queue] takes one line, such as \"draw 0 20\"");
        else if (line_number(line, 1, "the least", 0, MAX_FIRST_SLOT, &setup->queue_least,
                             mistakes))
            line_number(line, 2, "the most", setup->queue_least, MAX_FIRST_SLOT, &setup->queue_most,
                        mistakes);
    }
}

static void check_goal(const HexwarSetup *setup, const Scenario *scenario, Mistakes *mistakes)
{
    int line = scenario_option_line(scenario, "goal");
    int cities = hexes_count(setup->cities);
    bool by_cities = setup->victory == VICTORY_CITIES || setup->victory == VICTORY_CONTROL;
    if (by_cities && setup->goal > cities)
        mistakes_add(mistakes, line, "the goal is %d cities, but the map has %d", setup->goal,
                     cities);
    g_autofree char *goal = hexwar_tell_goal(setup);
    FOR_EACH_SIDE (side)
        if (setup->victory != VICTORY_CONTROL &&
            hexwar_progress(setup, &setup->opening, side) >= setup->goal)
            mistakes_add(mistakes, line, "side %d would win before the first move, by %s", side,
                         goal);
}

void hexwar_read_scenario(HexwarSetup *setup, const Scenario *scenario, Mistakes *mistakes)
{
    guint before = mistakes->len;
    hexwar_board_init(&setup->board);
    setup->opening.turn = 1;
    setup->opening.mover = SIDE_ONE;
    read_options(setup, scenario);
    read_map(setup, document_section(scenario->document, "map"), mistakes);
    read_armies(setup, document_section(scenario->document, "armies"), mistakes);
    read_queue(setup, document_section(scenario->document, "queue"), mistakes);
    if (mistakes->len == before)
        check_goal(setup, scenario, mistakes);
}
