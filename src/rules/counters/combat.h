/* The rules of combat: odds, results, retreats and advances. */
#pragma once

#include "rules/counters/movement.h"

typedef struct {
    int attack, defence;
    int shift;
    bool by_river; /* the shift is the river's, not that of the defender's hex */
    int column;
} Odds;

/* For attackers that stand next to the defender. */
Odds counters_odds(const Field *field, const Attack *attack);
/* "A (5) and B (4) against {2}'s D (3) at 0403: 9 - 3, less 2 for town, is column 4". */
char *counters_describe_attack(const Field *field, const Attack *attack);
/* "DE 33%, DR 67%". */
char *counters_describe_chances(const Results *results, int column);
/* Tells an attack's column and the chance of each result, and changes nothing. */
void counters_forecast(const Field *field, const Attack *attack, Events *events);

/* Rolls and takes the losses. Retreats and the advance are left in the position, to be made. */
void counters_fight(Field *field, const Attack *attack, Dice *dice, Events *events);

Bar counters_retreat_bar(const Field *field, Unit unit, Direction side);
/* The hexes open to a retreat, clockwise from north. Returns how many. */
int counters_retreat_choices(const Field *field, Unit unit, Cell choices[HEX_SIDES]);
/* "D may retreat to 0504 or 0404". */
char *counters_describe_choices(const Field *field, Unit unit);

/* Makes the next retreat: to `chosen`, or else wherever the rules send the unit. False, with
 * nothing changed, if its owner has to choose. */
bool counters_retreat(Field *field, Cell chosen, Events *events);
void counters_advance(Field *field, Events *events);
