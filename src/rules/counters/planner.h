/* Plans a turn by rules of thumb. The easy bot plays its plan; the hard one asks for many, each
 * with some whim, and tries them out. */
#pragma once

#include "rules/counters/combat.h"

/* Where a unit can end its move, and the hex it enters by if it is a reinforcement. */
typedef struct {
    int16_t unit, cell, entry;
} Posting;

/* A turn without its routes, which only the plan that is played needs. */
typedef struct {
    int count;
    Posting postings[UNITS_A_SIDE]; /* in an order that is legal */
    Attacks attacks;
} Plan;

typedef struct {
    Field *field;
    Random *random;
    int whim;      /* how far a score may be off at random; 0 for sober play */
    gint64 effort; /* the postings looked at so far */

    /* The hexes worth going to, and for each the cost of getting there from every hex. */
    int goal_count;
    Cell goals[OBJECTIVES_MAX];
    uint16_t *distances;

    /* For the turn being planned. */
    Plan *plan;
    GArray *options; /* of Posting, unit by unit */
    int first[UNITS_MAX], count[UNITS_MAX];
    bool busy[UNITS_MAX];
    int *contacts; /* by Cell: the last option that ends there next to an enemy, or -1 */
    GArray *links; /* of int, by option: the one before it in `contacts` */
} Planner;

Planner *counters_planner_new(Field *field, Random *random);
void counters_planner_free(Planner *planner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Planner, counters_planner_free)

/* Each plans the mover's turn and leaves its units on the field where the plan puts them. */
void counters_plan(Planner *planner, Plan *plan);
void counters_plan_at_random(Planner *planner, Plan *plan);

/* The awaited retreat's best hex, at a glance. */
Cell counters_plan_retreat(Planner *planner);

/* The parts that planner.c and assault.c share. */
int counters_whim(Planner *planner);
void counters_post(Planner *planner, Posting posting);
int counters_unit_worth(const Field *field, Unit unit);
/* Brings units up to the enemies worth attacking. */
void counters_plan_assaults(Planner *planner);
/* Declares the attacks that pay, from where the units now stand. */
void counters_plan_attacks(Planner *planner);
