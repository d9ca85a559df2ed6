/* Gives each division in turn the cell and target that look best for it alone.
 *
 * The hard bot asks for thousands of plans a move, so this walks a table of neighbours where the
 * rules use hex/reach. */
#include "rules/capitals/tactics.h"

#include <string.h>

enum {
    AROUND = 6,
    WHOLE = 1000, /* chances and shares are in thousandths */
    FAR = 9999,
    /* The cells within a division's moves, and one more. */
    MAX_WALK = 1 + 3 * (CAPITALS_MAX_STRENGTH + 1) * (CAPITALS_MAX_STRENGTH + 2),
    WORTH_STOPPING = 12000,  /* an enemy that could enter the capital next turn */
    WORTH_HEADING_OFF = 700, /* one that could do so the turn after */
    WORTH_BLOCKING = 2500,
    WORTH_THREATENING = 900,
};

typedef struct {
    Cell next[AROUND];        /* the wall in place of ground that is not clear, or off the map */
    int distance[SIDE_SLOTS]; /* to the capital that the side must take */
    unsigned walk;            /* the last one to come here */
    int arrival, steps;       /* of that walk */
    Cell previous;
    Side holder;
    int division;
    unsigned strikers; /* a bit for each enemy that could attack this cell next turn */
} Place;

typedef struct {
    int harm; /* the share of the defender's worth that it can expect to lose */
    int cost; /* the worth that the attacker can expect to lose */
} Outlook;

struct Tactics {
    const CapitalsSetup *setup;
    const Direction *directions;
    Place *places; /* by Cell, and then the wall */
    Cell wall;
    Outlook outlooks[CAPITALS_MAX_STRENGTH + 1][CAPITALS_MAX_STRENGTH + 1];
    unsigned walks;
    Cell walked[MAX_WALK];
    Cell marked[CAPITALS_DIVISIONS * MAX_WALK]; /* the places with `strikers` */
};

typedef struct {
    Tactics *tactics;
    Style style;
    Random *random;
    Side side;
    const Division *own, *enemies;
    int values[CAPITALS_DIVISIONS];   /* of destroying each enemy */
    int standing[CAPITALS_DIVISIONS]; /* the share of each that the attacks so far will leave */
    unsigned raiders;                 /* the enemies that are one turn from the capital */
    int marked_count;
} Planner;

static int worth(int strength)
{
    return strength > 0 ? 250 + 250 * strength : 0;
}

static void fill_outlooks(Tactics *tactics)
{
    /* The worth that the attacker and the defender can expect to keep, times WHOLE. */
    int kept[CAPITALS_MAX_STRENGTH + 1][CAPITALS_MAX_STRENGTH + 1][2];
    for (int attack = 0; attack <= CAPITALS_MAX_STRENGTH; attack++) {
        for (int defence = 0; defence <= CAPITALS_MAX_STRENGTH; defence++) {
            int *now = kept[attack][defence];
            now[0] = WHOLE * worth(attack);
            now[1] = WHOLE * worth(defence);
            if (attack == 0 || defence == 0)
                continue;
            int faces = attack + defence, hits = capitals_hitting_faces(attack);
            int after[2];
            for (int who = 0; who < 2; who++)
                after[who] = (hits * kept[attack][defence - 1][who] +
                              (faces - hits) * kept[attack - 1][defence][who]) /
                             faces;
            tactics->outlooks[attack][defence] =
                (Outlook){WHOLE - after[1] / worth(defence), worth(attack) - after[0] / WHOLE};
            if (!tactics->setup->single)
                memcpy(now, after, sizeof after);
        }
    }
}

Tactics *capitals_tactics_new(const CapitalsSetup *setup, const CapitalsMap *map)
{
    Tactics *tactics = g_new0(Tactics, 1);
    tactics->setup = setup;
    tactics->wall = grid_size(&setup->grid);
    tactics->places = g_new0(Place, tactics->wall + 1);
    grid_directions(&setup->grid, &tactics->directions);
    for (Cell cell = 0; cell < tactics->wall; cell++) {
        for (int way = 0; way < AROUND; way++) {
            Cell next = grid_neighbour(&setup->grid, cell, tactics->directions[way]);
            bool clear = next != CELL_NONE && map->at[next] == GROUND_CLEAR;
            tactics->places[cell].next[way] = clear ? next : tactics->wall;
        }
    }
    g_autoptr(Reach) reach = reach_new(&setup->grid);
    FOR_EACH_SIDE (side) {
        capitals_survey(setup, map, side, reach);
        for (Cell cell = 0; cell < tactics->wall; cell++)
            tactics->places[cell].distance[side] =
                reach_cost(reach, cell) == REACH_CLOSED ? FAR : reach_cost(reach, cell);
    }
    fill_outlooks(tactics);
    return tactics;
}

void capitals_tactics_free(Tactics *tactics)
{
    if (tactics)
        g_free(tactics->places);
    g_free(tactics);
}

/* Fills `walked`, nearest first, and returns how many cells there are. The divisions of the
 * `obstacles` sides are in the way. */
static int walk(Tactics *tactics, Cell start, int moves, SideSet obstacles)
{
    Place *places = tactics->places;
    unsigned mark = ++tactics->walks;
    places[tactics->wall].walk = places[start].walk = mark;
    places[start].steps = 0;
    tactics->walked[0] = start;
    int count = 1;
    for (int done = 0; done < count && places[tactics->walked[done]].steps < moves; done++) {
        const Place *from = &places[tactics->walked[done]];
        for (int way = 0; way < AROUND; way++) {
            Place *to = &places[from->next[way]];
            if (to->walk == mark || sides_have(obstacles, to->holder))
                continue;
            to->walk = mark;
            to->arrival = way;
            to->steps = from->steps + 1;
            to->previous = tactics->walked[done];
            tactics->walked[count++] = from->next[way];
        }
    }
    return count;
}

static CapitalsMove retrace(const Tactics *tactics, int division, Cell end)
{
    CapitalsMove move = {.division = division, .length = tactics->places[end].steps};
    for (const Place *at = &tactics->places[end]; at->steps > 0;
         at = &tactics->places[at->previous])
        move.route[at->steps - 1] = tactics->directions[at->arrival];
    return move;
}

static int turns_to_win(const Tactics *tactics, Side side, const Division *division)
{
    return (tactics->places[division->cell].distance[side] - 1) / division->strength + 1;
}

static void size_up_enemy(Planner *planner, int index)
{
    Tactics *tactics = planner->tactics;
    const Division *enemy = &planner->enemies[index];
    int turns = turns_to_win(tactics, side_other(planner->side), enemy);
    planner->standing[index] = WHOLE;
    planner->values[index] = worth(enemy->strength) * planner->style.zeal / 100;
    if (turns == 1) {
        planner->values[index] += WORTH_STOPPING;
        planner->raiders |= 1u << index;
    } else if (turns == 2) {
        planner->values[index] += WORTH_HEADING_OFF;
    }
    int count = walk(tactics, enemy->cell, enemy->strength + 1, 0);
    for (int found = 0; found < count; found++) {
        Place *place = &tactics->places[tactics->walked[found]];
        if (!place->strikers)
            tactics->marked[planner->marked_count++] = tactics->walked[found];
        place->strikers |= 1u << index;
    }
}

/* What attacking from a place is worth at best, and in which `way`; -1 if no enemy is there. */
static int weigh_attack(const Planner *planner, const Place *place, int strength, int *way)
{
    const Tactics *tactics = planner->tactics;
    int best = 0;
    *way = -1;
    for (int each = 0; place->strikers && each < AROUND; each++) {
        const Place *next = &tactics->places[place->next[each]];
        if (next->holder != side_other(planner->side))
            continue;
        Outlook outlook = tactics->outlooks[strength][planner->enemies[next->division].strength];
        int gain = (planner->values[next->division] * outlook.harm / WHOLE - outlook.cost) *
                   planner->standing[next->division] / WHOLE;
        if (*way < 0 || gain > best) {
            best = gain;
            *way = each;
        }
    }
    return best;
}

/* What the worst of the enemies but `spared` could gain by attacking a place next turn. */
static int weigh_danger(const Planner *planner, const Place *place, int strength, unsigned spared)
{
    int worst = 0;
    for (unsigned left = place->strikers & ~spared; left; left &= left - 1) {
        int enemy = __builtin_ctz(left);
        Outlook outlook = planner->tactics->outlooks[planner->enemies[enemy].strength][strength];
        int loss =
            (worth(strength) * outlook.harm / WHOLE - outlook.cost) * planner->standing[enemy];
        worst = MAX(worst, loss);
    }
    return worst / WHOLE * planner->style.caution / 100;
}

static int weigh_ground(const Planner *planner, const Place *place, int strength, bool is_guard)
{
    int ahead = place->distance[planner->side], home = place->distance[side_other(planner->side)];
    int value = is_guard ? -100 * MAX(home - 2, 0) - ahead : -planner->style.push * ahead;
    if (ahead <= strength)
        value += WORTH_THREATENING;
    int peril = 0;
    for (unsigned left = home == 1 ? place->strikers & planner->raiders : 0; left; left &= left - 1)
        peril = MAX(peril, planner->standing[__builtin_ctz(left)]);
    return value + WORTH_BLOCKING * peril / WHOLE;
}

static Cell choose_cell(Planner *planner, int strength, int count, bool is_guard)
{
    const Tactics *tactics = planner->tactics;
    Cell best = tactics->walked[0];
    int best_value = G_MININT;
    uint32_t noise = (uint32_t)random_next(planner->random);
    for (int found = 0; found < count; found++) {
        const Place *place = &tactics->places[tactics->walked[found]];
        int way;
        int value = weigh_attack(planner, place, strength, &way);
        unsigned target = way < 0 ? 0 : 1u << tactics->places[place->next[way]].division;
        noise = noise * 1664525u + 1013904223u;
        value += weigh_ground(planner, place, strength, is_guard) -
                 weigh_danger(planner, place, strength, target) +
                 (int)((noise >> 16) * (unsigned)planner->style.whim >> 16);
        if (value > best_value) {
            best_value = value;
            best = tactics->walked[found];
        }
    }
    return best;
}

/* After a `walk` of `count` cells, adds the move into the enemy capital if there is one. */
static bool take_capital(const Planner *planner, int division, int count, int moves,
                         CapitalsOrders *orders)
{
    const Tactics *tactics = planner->tactics;
    for (int found = 0; found < count; found++) {
        Cell cell = tactics->walked[found];
        if (tactics->places[cell].distance[planner->side] != 1 ||
            tactics->places[cell].steps >= moves)
            continue;
        CapitalsMove move = retrace(tactics, division, cell);
        move.route[move.length++] = grid_direction_to(
            &tactics->setup->grid, cell, tactics->setup->capitals[side_other(planner->side)]);
        orders->moves[orders->move_count++] = move;
        memset(orders->targets, 0, sizeof orders->targets);
        return true;
    }
    return false;
}

/* Returns where the division ends, having put it there. */
static Cell order_division(Planner *planner, int division, int count, bool is_guard,
                           CapitalsOrders *orders)
{
    Tactics *tactics = planner->tactics;
    const Division *own = &planner->own[division];
    Cell end = choose_cell(planner, own->strength, count, is_guard);
    if (end != own->cell)
        orders->moves[orders->move_count++] = retrace(tactics, division, end);
    tactics->places[own->cell].holder = SIDE_NONE;
    tactics->places[end].holder = planner->side;

    int way;
    weigh_attack(planner, &tactics->places[end], own->strength, &way);
    if (way >= 0) {
        int enemy = tactics->places[tactics->places[end].next[way]].division;
        int harm = tactics->outlooks[own->strength][planner->enemies[enemy].strength].harm;
        planner->standing[enemy] = planner->standing[enemy] * (WHOLE - harm) / WHOLE;
        orders->targets[division] = 1u << tactics->directions[way];
    }
    return end;
}

/* Lists the living divisions, those nearest to winning first. Returns how many. */
static int rank_divisions(const Planner *planner, int ranked[CAPITALS_DIVISIONS])
{
    int count = 0, keys[CAPITALS_DIVISIONS];
    for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
        const Division *own = &planner->own[index];
        if (own->strength == 0)
            continue;
        int key = planner->tactics->places[own->cell].distance[planner->side] * 60 / own->strength;
        int place = count++;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
            ranked[place] = ranked[place - 1];
        }
        keys[place] = key;
        ranked[place] = index;
    }
    return count;
}

static void set_pieces(Tactics *tactics, const Division *army, Side holder)
{
    for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
        if (army[index].strength == 0)
            continue;
        tactics->places[army[index].cell].holder = holder;
        tactics->places[army[index].cell].division = index;
    }
}

/* Moves the divisions of `army` along with their orders. */
static void order_army(Planner *planner, const CapitalsPosition *position, Division *army,
                       CapitalsOrders *orders)
{
    CapitalsField field = {planner->tactics->setup, NULL, position, planner->side};
    int ranked[CAPITALS_DIVISIONS];
    int size = rank_divisions(planner, ranked);
    int enemies = capitals_army_size(position, side_other(planner->side));
    int guards = MIN(MIN(planner->style.guards, enemies), size - 1);
    for (int rank = 0; rank < size; rank++) {
        int division = ranked[rank];
        int moves = capitals_allowance(&field, division);
        int count = walk(planner->tactics, army[division].cell, moves, SIDES_BOTH);
        if (turns_to_win(planner->tactics, planner->side, &army[division]) == 1 &&
            take_capital(planner, division, count, moves, orders))
            return;
        army[division].cell =
            order_division(planner, division, count, rank >= size - guards, orders);
    }
}

CapitalsOrders capitals_tactics_plan(Tactics *tactics, const CapitalsPosition *position,
                                     Style style, Random *random)
{
    Side side = position->mover;
    Division army[CAPITALS_DIVISIONS];
    memcpy(army, position->armies[side], sizeof army);
    Planner planner = {tactics, style, random,
                       side,    army,  .enemies = position->armies[side_other(side)]};
    set_pieces(tactics, army, side);
    set_pieces(tactics, planner.enemies, side_other(side));
    for (int index = 0; index < CAPITALS_DIVISIONS; index++)
        if (planner.enemies[index].strength > 0)
            size_up_enemy(&planner, index);

    CapitalsOrders orders = {0};
    order_army(&planner, position, army, &orders);

    set_pieces(tactics, army, SIDE_NONE);
    set_pieces(tactics, planner.enemies, SIDE_NONE);
    for (int index = 0; index < planner.marked_count; index++)
        tactics->places[tactics->marked[index]].strikers = 0;
    return orders;
}

int capitals_tactics_prospects(const Tactics *tactics, const CapitalsPosition *position, Side side)
{
    int might[SIDE_SLOTS] = {0};
    FOR_EACH_SIDE (each) {
        for (int index = 0; index < CAPITALS_DIVISIONS; index++) {
            const Division *division = &position->armies[each][index];
            if (division->strength > 0)
                might[each] +=
                    worth(division->strength) + 600 / turns_to_win(tactics, each, division);
        }
    }
    gint64 own = (gint64)might[side] * might[side];
    gint64 other = (gint64)might[side_other(side)] * might[side_other(side)];
    return (int)(WHOLE * own / (own + other));
}
