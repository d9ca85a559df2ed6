/* A small field for tests of bacd, with round numbers that no tuning of the game will change. */
#pragma once

#include "support/table.h"

/* On 9 by 5 squares, all clear but for road at 0105 and 0205, forest at 0305, swamp at 0405 and
 * water at 0501 and 0502. `forces` are lines of [forces]; `settings` may be NULL. */
Table *bacd_table(const char *forces, const char *settings);
/* The whole scenario. Free it. */
char *bacd_scenario_text(const char *forces);

/* Plays a window in which both pass, `count` times. */
void bacd_pass(Table *table, int count);
/* The tic of the last step's first event of this type and side; 0 if there is none. */
int bacd_event_tic(const Table *table, const char *type, Side side);
/* One of a unit's own JSON numbers. */
int bacd_unit_number(const Table *table, Side side, const char *id, const char *key);
int bacd_tic(const Table *table);
int bacd_money(const Table *table, Side side);
