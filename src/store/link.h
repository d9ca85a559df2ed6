/* The terms on which a git server is called. */
#pragma once

typedef struct {
    unsigned timeout;    /* seconds that it may stay silent */
    const char *ca_file; /* the authorities to trust; NULL for the system's */
} Link;
