/* Hex War positions for tests. */
#pragma once

#include "support/table.h"

/* The usual board with empty queues. `armies` holds "SIDE CELL STRENGTH", parted by "|". */
Table *hexwar_table(const char *armies, const char *settings);
/* Both sides pass, with no battle to roll. */
void hexwar_pass_turns(Table *table, int turns);

/* A number from an army's JSON, or its "strength". */
int hexwar_robots(const Table *table, Side side, const char *id, const char *key);
/* The robots due after `upkeeps` other upkeeps. */
int hexwar_due(const Table *table, Side side, int upkeeps);
const ViewCell *hexwar_cell(const Table *table, const char *name);
