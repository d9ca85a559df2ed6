/* Orders chosen by the program. */
#include "rules/capitals/capitals.h"

/* The better of two cells drawn at random, so that games drift towards an end. */
static Cell choose_cell(const Reach *reach, const Reach *survey, Cell capital, Random *random)
{
    if (reach_cost(reach, capital) != REACH_CLOSED)
        return capital;
    const Cell *cells;
    int count = reach_cells(reach, &cells);
    Cell one = cells[random_below(random, count)];
    Cell other = cells[random_below(random, count)];
    return reach_cost(survey, one) <= reach_cost(survey, other) ? one : other;
}

static DirectionSet choose_direction(DirectionSet directions, Random *random)
{
    if (!directions)
        return 0;
    for (int skip = random_below(random, __builtin_popcount(directions)); skip > 0; skip--)
        directions &= directions - 1;
    return directions & -directions;
}

static void suggest_random(const CapitalsSetup *setup, const CapitalsState *state, Side side,
                           Random *random, CapitalsOrders *orders)
{
    CapitalsPosition position = state->position;
    CapitalsField field = {setup, &state->map, &position, side};
    g_autoptr(Reach) reach = reach_new(&setup->grid);
    g_autoptr(Reach) survey = reach_new(&setup->grid);
    capitals_survey(setup, &state->map, side, survey);
    for (int division = 0; division < CAPITALS_DIVISIONS; division++) {
        if (position.armies[side][division].strength == 0)
            continue;
        capitals_search(&field, division, capitals_allowance(&field, division), reach);
        Cell cell = choose_cell(reach, survey, setup->capitals[side_other(side)], random);
        CapitalsMove move = capitals_move_to(reach, division, cell);
        if (move.length > 0)
            orders->moves[orders->move_count++] = move;
        capitals_make_move(setup, &position, side, &move, NULL);
        if (position.winner != SIDE_NONE)
            return;
    }
    for (int division = 0; division < CAPITALS_DIVISIONS; division++) {
        const Division *own = &position.armies[side][division];
        if (own->strength > 0)
            orders->targets[division] =
                choose_direction(capitals_enemy_directions(&field, own->cell), random);
    }
}

void capitals_suggest(const void *setup, const void *state, Side side, BotLevel level,
                      Random *random, void *orders)
{
    if (level != BOT_DEFAULT)
        suggest_random(setup, state, side, random, orders);
}
