/* Marching by rule of thumb. This is the easy bot, and how the hard one imagines play going on. */
#include "rules/hexwar/hexwar.h"

/* What a march is worth, in points. */
enum {
    POINTS_CELL = 12,
    POINTS_CITY = 60,
    POINTS_WIN = 2000,
    POINTS_NEARER = 20, /* for each cell of the way to the army's target */
    POINTS_FIGHT = 50,  /* for the most one-sided of battles */
    POINTS_MERGE = -45,
    POINTS_WHIM = 35,
};

typedef struct {
    const HexwarSetup *setup;
    const HexwarState *state;
    Side side;
    HexSet claimed; /* targets that other armies are making for */
} Plan;

static Hex nearest(const HexBoard *board, Hex from, HexSet hexes)
{
    Hex best = HEX_NONE;
    while (hexes) {
        Hex hex = hexes_take(&hexes);
        /* Ties go forward for armies in either half, so that neither side is favoured. */
        if (best == HEX_NONE ||
            board->distance[from][hex] < board->distance[from][best] + (from < HEX_COUNT / 2))
            best = hex;
    }
    return best;
}

static HexSet targets_of(const Plan *plan)
{
    const HexwarSetup *setup = plan->setup;
    const Force *force = &plan->state->forces[plan->side];
    switch (setup->victory) {
    case VICTORY_CAPITAL:
        return hexes_of(setup->homes[side_other(plan->side)]);
    case VICTORY_CITIES:
        return setup->cities & ~force->owned;
    case VICTORY_CONTROL:
        return setup->cities & ~force->occupied;
    case VICTORY_HEXES:
        break;
    }
    return (hexes_of(HEX_COUNT) - 1) & ~force->owned;
}

/* Whether an army is needed where it stands. */
static bool is_garrison(const Plan *plan, Hex hex)
{
    const HexwarSetup *setup = plan->setup;
    HexSet enemies = plan->state->forces[side_other(plan->side)].occupied;
    if (hex != setup->homes[plan->side])
        return setup->victory == VICTORY_CONTROL && hexes_have(setup->cities, hex);
    return setup->victory == VICTORY_CAPITAL && enemies &&
           setup->board.distance[hex][nearest(&setup->board, hex, enemies)] <= setup->moves + 1;
}

static Hex choose_target(Plan *plan, Hex from)
{
    const HexwarSetup *setup = plan->setup;
    if (is_garrison(plan, from))
        return from;
    HexSet targets = targets_of(plan);
    if (targets & ~plan->claimed)
        targets &= ~plan->claimed;
    Hex target = targets ? nearest(&setup->board, from, targets) : from;
    plan->claimed |= hexes_of(target);
    return target;
}

/* What the enemies around `hex` would bring against an army there. */
static int opposition(const Plan *plan, Hex hex)
{
    const HexwarState *state = plan->state;
    Side enemy = side_other(plan->side);
    int total = 0;
    for (HexSet around = hexwar_enemies_around(plan->setup, state, plan->side, hex); around;) {
        Hex at = hexes_take(&around);
        HexSet others = hexwar_enemies_around(plan->setup, state, enemy, at) & ~hexes_of(hex);
        total +=
            state->forces[enemy].armies[state->number_at[at]].ready / (hexes_count(others) + 1);
    }
    return total;
}

static int points_for_ground(const Plan *plan, const March *march)
{
    const HexwarSetup *setup = plan->setup;
    const Force *forces = plan->state->forces;
    Side enemy = side_other(plan->side);
    HexSet taken = 0;
    for (int index = 0; index < march->length; index++)
        taken |= hexes_of(march->path[index]) & ~forces[plan->side].owned;
    if (!taken)
        return 0;
    if (setup->victory == VICTORY_CAPITAL && hexes_have(taken, setup->homes[enemy]))
        return POINTS_WIN;
    int points = POINTS_CELL * (hexes_count(taken) + hexes_count(taken & forces[enemy].owned));
    if (setup->victory == VICTORY_CITIES)
        points += POINTS_CITY * hexes_count(taken & setup->cities);
    return points;
}

static int points_for_company(const Plan *plan, const Army *army, Hex end)
{
    int number = plan->state->number_at[end];
    int against = opposition(plan, end);
    if (number == 0)
        return against ? POINTS_FIGHT * (army->ready - against) / (army->ready + against) : 0;
    bool is_rescue = against > plan->state->forces[plan->side].armies[number].ready;
    return is_rescue ? POINTS_FIGHT / 2 : POINTS_MERGE;
}

/* In `control`, an enemy at the goal wins unless one of its cities is brought to battle now. */
static int points_for_spoiling(const Plan *plan, Hex end)
{
    const HexwarSetup *setup = plan->setup;
    if (setup->victory != VICTORY_CONTROL)
        return 0;
    HexSet held = hexwar_enemies_around(setup, plan->state, plan->side, end) & setup->cities;
    bool urgent =
        held && hexwar_progress(setup, plan->state, side_other(plan->side)) >= setup->goal;
    return urgent ? POINTS_WIN : 0;
}

/* The best march, or one of no length if standing still is better. */
static March choose_march(Plan *plan, int number, Random *random)
{
    const Army *army = &plan->state->forces[plan->side].armies[number];
    March marches[HEXWAR_MAX_REACH], best = {.number = number};
    int count = hexwar_reach(plan->setup, plan->state, plan->side, number, marches);
    if (count == 0)
        return best;
    Hex target = choose_target(plan, army->hex);
    const uint8_t *way = plan->setup->board.distance[target];
    int most = target == army->hex ? POINTS_CITY : 0;
    for (const March *march = marches; march < marches + count; march++) {
        Hex end = hexwar_march_end(march);
        int points = POINTS_NEARER * (way[army->hex] - way[end]) + points_for_ground(plan, march) +
                     points_for_company(plan, army, end) + points_for_spoiling(plan, end) +
                     random_below(random, POINTS_WHIM);
        if (points > most) {
            most = points;
            best = *march;
        }
    }
    return best;
}

void hexwar_march_greedily(const HexwarSetup *setup, HexwarState *state, Random *random,
                           HexwarOrders *orders)
{
    Plan plan = {.setup = setup, .state = state, .side = state->mover};
    orders->count = 0;
    FOR_EACH_ARMY(number, &state->forces[plan.side])
    {
        March march = choose_march(&plan, number, random);
        if (march.length == 0)
            continue;
        hexwar_march(setup, state, plan.side, &march, NULL);
        orders->marches[orders->count++] = march;
    }
}
