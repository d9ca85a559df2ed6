/* The terrain effects chart: the standard one, and a scenario's changes to it. */
#include "rules/counters/terrain.h"

#include "base/text.h"

#include <string.h>

static const Terrain standard[] = {
    {"clear", '.', 2, 0},
    {"rough", '^', 3, 1},
    {"forest", 'f', 4, 2},
    {"town", 'T', COST_OF_GROUND, 2},
};

enum { STANDARD_ROAD_COST = 1, STANDARD_RIVER_SHIFT = 3 };

/* The rest would be read as numbers, comments or spaces, or taken for lines of the drawn map. */
static const char punctuation_symbols[] = ".^%&+!@$\"'";

int counters_find_terrain(const Map *map, char symbol)
{
    for (int index = 0; index < map->terrain_count; index++)
        if (g_ascii_tolower(map->terrains[index].symbol) == g_ascii_tolower(symbol))
            return index;
    return -1;
}

const char *counters_cost_cause(const Map *map, Cell cell)
{
    const Hex *hex = &map->hexes[cell];
    return map->terrains[map->terrains[hex->top].cost == hex->cost ? hex->top : hex->ground].name;
}

const char *counters_shift_cause(const Map *map, Cell cell)
{
    const Hex *hex = &map->hexes[cell];
    return map->terrains[map->terrains[hex->top].shift == hex->shift ? hex->top : hex->ground].name;
}

static bool read_cost(const Line *line, int index, bool centre, int *cost, Mistakes *mistakes)
{
    if (line_word_is(line, index, "all"))
        *cost = COST_ALLOWANCE;
    else if (line_word_is(line, index, "impassable"))
        *cost = COST_IMPASSABLE;
    else if (centre && (line_word_is(line, index, "ground") || line_word_is(line, index, "-")))
        *cost = COST_OF_GROUND;
    else if (!text_number(line_word(line, index), 1, COST_MAX, cost))
        return mistakes_add(mistakes, line->number,
                            "a cost is a number from 1 to %d, %s\"all\" or \"impassable\"",
                            COST_MAX, centre ? "\"ground\", " : "");
    return true;
}

static bool read_name_and_symbol(const Line *line, Terrain *terrain, Mistakes *mistakes)
{
    g_autofree char *name = g_ascii_strdown(line_word(line, 0), -1);
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")] || strlen(name) >= TERRAIN_NAME_SIZE)
        return mistakes_add(mistakes, line->number,
                            "a terrain's name is one word of up to %d letters from a to z",
                            TERRAIN_NAME_SIZE - 1);
    const char *symbol = line_word(line, 1);
    if (strlen(symbol) != 1 || !(g_ascii_isalpha(*symbol) || strchr(punctuation_symbols, *symbol)))
        return mistakes_add(mistakes, line->number, "the symbol of %s is one letter or one of %s",
                            name, punctuation_symbols);
    g_strlcpy(terrain->name, name, sizeof terrain->name);
    terrain->symbol = *symbol;
    return true;
}

/* `lines` holds, for each terrain, the line that set it; 0 while it is standard. */
static void read_centre(Map *map, const Line *line, int *lines, Mistakes *mistakes)
{
    Terrain terrain = {0};
    if (!line_expect(line, 4, 4, "NAME SYMBOL COST SHIFT, such as: marsh m 5 1", mistakes) ||
        !read_name_and_symbol(line, &terrain, mistakes))
        return;
    /* Kept even with a bad number, or every hex of it would be one more mistake. */
    if (!read_cost(line, 2, true, &terrain.cost, mistakes))
        terrain.cost = 1;
    line_number(line, 3, "the shift", 0, SHIFT_MAX, &terrain.shift, mistakes);

    int index = 0;
    while (index < map->terrain_count && strcmp(map->terrains[index].name, terrain.name) != 0)
        index++;
    if (index == TERRAIN_MAX) {
        mistakes_add(mistakes, line->number, "a map has at most %d kinds of terrain", TERRAIN_MAX);
    } else if (lines[index]) {
        mistakes_add(mistakes, line->number, "%s is already on line %d", terrain.name,
                     lines[index]);
    } else if (index == 0 && terrain.cost == COST_OF_GROUND) {
        mistakes_add(mistakes, line->number, "clear is the ground, so it needs a cost of its own");
    } else {
        map->terrains[index] = terrain;
        map->terrain_count = MAX(map->terrain_count, index + 1);
        lines[index] = line->number;
    }
}

static void read_hexside(Map *map, const Line *line, Mistakes *mistakes)
{
    if (line_is(line, "road")) {
        if (line_expect(line, 2, 2, "road COST, such as: road 1", mistakes))
            line_number(line, 1, "a road's cost", 1, COST_MAX, &map->road_cost, mistakes);
    } else if (line_expect(line, 3, 3, "river COST SHIFT, such as: river all 3", mistakes)) {
        read_cost(line, 1, false, &map->river_cost, mistakes);
        line_number(line, 2, "the shift", 0, SHIFT_MAX, &map->river_shift, mistakes);
    }
}

void counters_read_terrain(Map *map, Section section, Mistakes *mistakes)
{
    memcpy(map->terrains, standard, sizeof standard);
    map->terrain_count = G_N_ELEMENTS(standard);
    map->road_cost = STANDARD_ROAD_COST;
    map->river_cost = COST_ALLOWANCE;
    map->river_shift = STANDARD_RIVER_SHIFT;

    int lines[TERRAIN_MAX] = {0};
    for (int index = 0; index < section.count; index++) {
        const Line *line = &section.lines[index];
        if (!line_is(line, "road") && !line_is(line, "river"))
            read_centre(map, line, lines, mistakes);
        else if (section_find(section, line_word(line, 0)) != line)
            mistakes_add(mistakes, line->number, "%s is given twice", line_word(line, 0));
        else
            read_hexside(map, line, mistakes);
    }
    for (int index = 0; index < map->terrain_count; index++) {
        const Terrain *terrain = &map->terrains[index];
        int first = counters_find_terrain(map, terrain->symbol);
        if (first != index)
            mistakes_add(mistakes, MAX(lines[first], lines[index]),
                         "%s and %s have the same symbol, %c; letter case does not count",
                         map->terrains[first].name, terrain->name, terrain->symbol);
    }
}
