/* How to reach a mail server and log in to it. */
#pragma once

#include "base/fault.h"

typedef struct {
    const char *url;
    const char *user;   /* NULL for no login */
    const char *secret; /* a password, or a bearer token if `is_oauth` */
    bool is_oauth;
    bool requires_tls;
    const char *ca_file; /* NULL for the system's */
    long timeout;        /* seconds of silence */
} Account;
