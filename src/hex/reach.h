/* Cheapest paths from one cell. A search costs what it explores, not the size of the board. */
#pragma once

#include "hex/grid.h"

enum { REACH_CLOSED = -1 };

/* The cost (at least 1) of one move, having spent `spent` to get to `from`; or REACH_CLOSED. */
typedef int (*MoveCost)(const void *context, Cell from, Direction direction, Cell to, int spent);

typedef struct Reach Reach;

/* One Reach serves any number of searches of its grid. */
Reach *reach_new(const Grid *grid);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

/* Finds every cell within `budget` (G_MAXINT for all), or stops early on reaching `goal` unless
 * that is CELL_NONE. Ties go to the path found first, trying directions clockwise from north. */
void reach_search(Reach *reach, Cell start, Cell goal, int budget, MoveCost cost,
                  const void *context);

/* The cells found, cheapest first, the start among them. Returns how many. */
int reach_cells(const Reach *reach, const Cell **cells);
/* REACH_CLOSED for a cell that was not found. */
int reach_cost(const Reach *reach, Cell cell);
/* The length of the path to a found cell. Its first `capacity` moves are put in `moves`. */
int reach_route(const Reach *reach, Cell cell, Direction *moves, int capacity);
