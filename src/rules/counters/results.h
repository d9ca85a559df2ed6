/* The combat results table: its columns, by difference or by odds, and what each roll gives. */
#pragma once

#include "base/document.h"

enum { RESULTS_MAX_COLUMNS = 12, RESULTS_MAX_FACES = 20 };

/* From the attacker's best to its worst. */
typedef enum {
    OUTCOME_DE,
    OUTCOME_EX,
    OUTCOME_DR,
    OUTCOME_NR,
    OUTCOME_AR,
    OUTCOME_AE,
    OUTCOME_COUNT,
} Outcome;

typedef struct {
    int attack, defence; /* the least odds; by difference, the least `attack` - `defence` */
    char label[8];
} Column;

typedef struct {
    bool by_odds;
    int columns, faces;
    Column heads[RESULTS_MAX_COLUMNS];
    Outcome cells[RESULTS_MAX_FACES][RESULTS_MAX_COLUMNS];
} Results;

/* [table], or the standard table if there is none. */
void counters_read_results(Results *results, Section section, Mistakes *mistakes);

int counters_find_column(const Results *results, int attack, int defence, int shift);
/* How many faces of the die give `outcome`. */
int counters_count_faces(const Results *results, int column, Outcome outcome);

/* "DR", and "defender retreats". */
const char *counters_outcome_code(Outcome outcome);
const char *counters_outcome_meaning(Outcome outcome);
