/* Starts a game. */
#pragma once

#include "judge/match.h"
#include "judge/terms.h"

typedef struct {
    const Terms *terms;
    const char *seed;     /* NULL for a random one */
    const char *origin;   /* for a fork, as in Step; else NULL */
    const char *position; /* likewise */
} Opening;

/* The folder appears whole, at step 0, or not at all. Takes `scenario`. Call `match_settle` next. */
Match *match_create(Host *host, const char *path, Scenario *scenario, const Opening *opening,
                    GError **error);
