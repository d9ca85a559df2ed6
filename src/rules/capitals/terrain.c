/* Places the lake and the mountain ranges.
 *
 * A cell is filled only if the clear cells around it form one unbroken arc. Any path through it
 * can then go round, so nothing is ever cut off and no search is needed to prove it. */
#include "rules/capitals/capitals.h"

enum { ATTEMPTS = 200, AROUND = 6 };

typedef struct {
    const CapitalsSetup *setup;
    CapitalsMap *map;
    Dice *dice;
    unsigned sequence; /* stands in for the dice */
    Ground ground;
    Cell cells[CAPITALS_MAX_FEATURE]; /* of the feature being grown */
    int count;
} Placer;

static int pick(Placer *placer, int choices)
{
    if (placer->dice)
        return dice_roll(placer->dice, choices);
    placer->sequence = placer->sequence * 1664525u + 1013904223u;
    return (int)((placer->sequence >> 8) % (unsigned)choices);
}

static void find_neighbours(const Grid *grid, Cell cell, Cell around[AROUND])
{
    const Direction *directions;
    grid_directions(grid, &directions);
    for (int index = 0; index < AROUND; index++)
        around[index] = grid_neighbour(grid, cell, directions[index]);
}

static bool is_clear(const Placer *placer, Cell cell)
{
    return cell != CELL_NONE && placer->map->at[cell] == GROUND_CLEAR;
}

static bool is_in_feature(const Placer *placer, Cell cell)
{
    for (int index = 0; index < placer->count; index++)
        if (placer->cells[index] == cell)
            return true;
    return false;
}

/* Features keep clear of capitals and of each other, and a range is one peak wide. */
static bool may_fill(const Placer *placer, Cell cell)
{
    if (!is_clear(placer, cell))
        return false;
    FOR_EACH_SIDE (side)
        if (capitals_division_at(&placer->setup->start, side, cell) != CAPITALS_NOBODY)
            return false;

    Cell around[AROUND];
    find_neighbours(&placer->setup->grid, cell, around);
    int arcs = 0, touching = 0;
    for (int index = 0; index < AROUND; index++) {
        if (is_clear(placer, around[index]))
            arcs += !is_clear(placer, around[(index + 1) % AROUND]);
        else if (is_in_feature(placer, around[index]))
            touching++;
        else if (around[index] != CELL_NONE)
            return false;
    }
    return arcs <= 1 && (placer->ground == GROUND_LAKE || touching <= 1);
}

static void fill(Placer *placer, Cell cell)
{
    placer->map->at[cell] = (uint8_t)placer->ground;
    placer->cells[placer->count++] = cell;
}

/* A range grows at its end. A lake grows anywhere, and most readily into its bays, since those are
 * listed once for each shore. */
static bool extend(Placer *placer)
{
    Cell choices[CAPITALS_MAX_FEATURE * AROUND];
    int count = 0;
    int first = placer->ground == GROUND_LAKE ? 0 : placer->count - 1;
    for (int index = first; index < placer->count; index++) {
        Cell around[AROUND];
        find_neighbours(&placer->setup->grid, placer->cells[index], around);
        for (int next = 0; next < AROUND; next++)
            if (may_fill(placer, around[next]))
                choices[count++] = around[next];
    }
    if (count > 0)
        fill(placer, choices[pick(placer, count)]);
    return count > 0;
}

static bool place_feature(Placer *placer, Ground ground, int size)
{
    placer->ground = ground;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        placer->count = 0;
        Cell seed = pick(placer, grid_size(&placer->setup->grid));
        if (!may_fill(placer, seed))
            continue;
        fill(placer, seed);
        while (placer->count < size && extend(placer))
            continue;
        if (placer->count == size)
            return true;
        for (int index = 0; index < placer->count; index++)
            placer->map->at[placer->cells[index]] = GROUND_CLEAR;
    }
    return false;
}

bool capitals_place_terrain(const CapitalsSetup *setup, CapitalsMap *map, Dice *dice)
{
    Placer placer = {.setup = setup, .map = map, .dice = dice};
    *map = setup->drawn;
    if (setup->lake > 0 && !place_feature(&placer, GROUND_LAKE, setup->lake))
        return false;
    for (int range = 0; range < setup->ranges; range++)
        if (!place_feature(&placer, GROUND_MOUNTAIN, setup->peaks))
            return false;
    return true;
}
