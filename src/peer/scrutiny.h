/* Decides whether a copy can take a packet in, by playing all of it on a copy of the copy. */
#pragma once

#include "engine/replay.h"
#include "peer/party.h"

typedef struct {
    Statements *news; /* what the party lacked */
    /* After a refusal: two things that one player signed and that cannot both stand; else NULL. */
    Statement *accepted, *contradiction;
} Scrutiny;

/* Changes nothing in `party`: add `news` to what it holds. `read` gives the steps that have been
 * played. Fails as FAULT_REFUSED. */
bool scrutiny_examine(Scrutiny *scrutiny, const Party *party, const Packet *packet,
                      PublicReader read, void *source, GError **error);
void scrutiny_clear(Scrutiny *scrutiny);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scrutiny, scrutiny_clear)

/* The statements in the file of a step that has been played. */
Statements *scrutiny_read_proof(PublicReader read, void *source, int step, GError **error);
