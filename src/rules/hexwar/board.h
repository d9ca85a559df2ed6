/* Hex War's 61 hexes, numbered so that a set of them fits one machine word. */
#pragma once

#include "base/mistakes.h"
#include "hex/grid.h"

#include <stdint.h>

enum { HEX_COUNT = 61, HEX_SIDES = 6, HEX_NONE = -1 };

/* From 0 at 0.4 to 60 at 8.4, in reading order. */
typedef int Hex;
/* Bit `1 << hex` for each member. */
typedef uint64_t HexSet;

typedef struct {
    Cell cells[HEX_COUNT];
    HexSet around[HEX_COUNT];
    uint8_t distance[HEX_COUNT][HEX_COUNT];
} HexBoard;

/* Nine rows of up to nine cells, named T.B. */
extern const Grid hexwar_grid;

void hexwar_board_init(HexBoard *board);
/* HEX_NONE for CELL_NONE. */
Hex hexwar_hex_at(const HexBoard *board, Cell cell);
CellName hexwar_hex_name(const HexBoard *board, Hex hex);
/* HEX_NONE after a mistake. */
Hex hexwar_hex_read(const HexBoard *board, const char *word, int line, Mistakes *mistakes);
Direction hexwar_direction(const HexBoard *board, Hex from, Hex to);

static inline HexSet hexes_of(Hex hex)
{
    return (HexSet)1 << hex;
}

static inline bool hexes_have(HexSet hexes, Hex hex)
{
    return (hexes >> hex & 1) != 0;
}

static inline int hexes_count(HexSet hexes)
{
    return __builtin_popcountll(hexes);
}

/* Removes and returns the lowest member of a set that is not empty. */
static inline int hexes_take(HexSet *hexes)
{
    int lowest = __builtin_ctzll(*hexes);
    *hexes &= *hexes - 1;
    return lowest;
}
