/* Answers a git server that asks who we are. */
#pragma once

#include "store/git/library.h"

typedef struct {
    const char *user, *password; /* either may be NULL */
    int attempts;
} Login;

/* Comes before any call to a server, as it also loads the root certificates. `login` becomes the
 * callbacks' payload. */
void login_attach(Login *login, git_remote_callbacks *callbacks);
