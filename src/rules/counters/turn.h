/* The sequence of play. */
#pragma once

#include "rules/counters/combat.h"

/* Plays a side's legal orders, and goes on until a retreat must be chosen or the mover is done.
 * With no `dice` it stops before the first roll, and forecasts the attacks instead. */
void counters_play(Field *field, Side side, const Orders *orders, Dice *dice, Events *events);
