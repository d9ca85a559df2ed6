/* A ledger that belongs to no one game: ROOT/.hexpost/NAME/ledger, under its folder's lock. */
#pragma once

#include "judge/host.h"
#include "store/folder.h"
#include "store/ledger.h"

typedef struct {
    Folder *folder; /* NULL under FOLDER_READ, which needs no lock and creates nothing */
    Ledger *ledger;
} Desk;

Desk *desk_open(const Host *host, const char *name, LockKind lock, GError **error);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)
