/* A quick rule-of-thumb player: the easy bot, and both sides of the hard bot's trial games. */
#pragma once

#include "rules/capitals/capitals.h"

typedef struct {
    int guards;  /* how many of the slowest divisions stay at home */
    int push;    /* the worth of a cell gained; a division of strength 3 is worth 1000 */
    int caution; /* the weight, in hundredths, of what the enemy could do in reply */
    int zeal;    /* the weight, in hundredths, of damage done */
    int whim;    /* the most that chance adds to a cell's worth; at least 1 */
} Style;

/* Tables for one map. Not to be shared between threads. */
typedef struct Tactics Tactics;

Tactics *capitals_tactics_new(const CapitalsSetup *setup, const CapitalsMap *map);
void capitals_tactics_free(Tactics *tactics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tactics, capitals_tactics_free)

/* Orders for the position's mover. */
CapitalsOrders capitals_tactics_plan(Tactics *tactics, const CapitalsPosition *position,
                                     Style style, Random *random);

/* A rough chance, in thousandths, that `side` wins from here. */
int capitals_tactics_prospects(const Tactics *tactics, const CapitalsPosition *position, Side side);
