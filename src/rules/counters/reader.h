/* What the readers of each phase's orders share. */
#pragma once

#include "rules/counters/orders.h"

/* The places of `counters_forms`. */
typedef enum {
    FORM_MOVE,
    FORM_ENTER,
    FORM_ATTACK,
    FORM_ADVANCE,
    FORM_RETREAT,
    FORM_STANDING,
    FORM_STAY,
    FORM_PASS,
} Form;

typedef struct {
    Field *field; /* as the orders so far leave it */
    Side side;
    Orders *orders;
    Mistakes *mistakes;
    /* By Unit: the line that moved it, and the line of its combat; 0 for none. */
    int moved[UNITS_MAX], engaged[UNITS_MAX];
    /* Its move was refused, so where it stands says nothing about its attack. */
    bool lost[UNITS_MAX];
} Reader;

/* One of a side's units that is not eliminated; UNIT_NONE after a mistake. */
Unit counters_read_unit(Reader *reader, Side side, const char *id, int line);

/* Copies the next word of `*text` and steps past it. False at the end. */
bool counters_next_word(const char **text, CellName *word);

void counters_read_move(Reader *reader, const Clause *clause);
void counters_read_attack(Reader *reader, const Clause *clause);
void counters_read_advance(Reader *reader, const Clause *clause);
/* All the `retreat` orders among `clauses`, while one is awaited. */
void counters_read_retreats(Reader *reader, Clauses clauses);
