/* Calls a git server from a child process. libgit2 has no time-outs, and a silent server would
 * otherwise hold the run, and a game's lock, for ever. */
#pragma once

#include "store/git/library.h"
#include "store/git/login.h"
#include "store/link.h"

typedef struct {
    const char *action; /* "push to" */
    git_repository *repository;
    const char *url;
    const char *mapping; /* a refspec */
    Link link;
    Login login;
    /* Runs in the child, so only what it writes to disk lasts. Returns libgit2's code. */
    int (*speak)(git_remote *remote, const git_strarray *mappings,
                 const git_remote_callbacks *callbacks);
    Fault if_refused, if_out_of_reach; /* silence is always FAULT_TEMPORARY */
} Call;

bool call_server(Call *call, GError **error);
