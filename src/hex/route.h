/* Directions and cells as orders and scenarios write them, with mistakes worded once for all. */
#pragma once

#include "base/mistakes.h"
#include "hex/grid.h"

/* Pieces of order patterns. They match more than any one board has, so that the answer can say
 * why "N" or "7" will not do. */
#define PATTERN_DIRECTION "(?:[ns][ew]?|[ew])"
#define PATTERN_ROUTE "(?:" PATTERN_DIRECTION "|\\d+)(?:[ -](?:" PATTERN_DIRECTION "|\\d+))*+"
#define PATTERN_CELL "\\d{4}"

/* One direction of this board, by name or digit; DIRECTION_NONE after a mistake. */
Direction route_read_direction(const Grid *grid, const char *word, int line, Mistakes *mistakes);

/* "ne ne e", "1 1 2" or "112". Returns how many moves there are, storing the first `capacity`;
 * -1 after a mistake. */
int route_read(const Grid *grid, const char *text, Direction *moves, int capacity, int line,
               Mistakes *mistakes);

/* Whether a route is really a CCRR name with "to" left out: "0905" is, "1211" is four moves. */
bool route_is_cell(const Grid *grid, const char *text);

/* A cell of this board; CELL_NONE after a mistake. */
Cell route_read_cell(const Grid *grid, const char *word, int line, Mistakes *mistakes);

/* Why a move cannot be made, then the ways that can: "0403 is lake; open from 0303: NE, W". */
char *route_explain(const Grid *grid, Cell from, DirectionSet open, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Appends " NE NE E". */
void route_write(GString *out, const Direction *moves, int count);

/* "1st", "4th". */
CellName route_ordinal(int number);
