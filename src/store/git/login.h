/* Answers a git server that asks who we are. */
#pragma once

#include "store/git/library.h"

typedef struct {
    const char *user, *password; /* either may be NULL */
    int attempts;
} Login;

/* The arguments and the result are those of libgit2's `credentials` callback. */
int login_answer(Login *login, git_credential **credential, const char *url,
                 const char *user_in_url, unsigned allowed);
