/* Puts off reading the system's root certificates until a server is called.
 *
 * Built on Mbed TLS, as Debian's is, libgit2 parses them all as it starts. That takes longer than
 * a turn and its commit together, and no option prevents it. With any other TLS library, nothing
 * here has an effect. */
#pragma once

#include <stdbool.h>

/* `git_libgit2_init`, leaving no authority trusted. */
void roots_start_without(void);

/* Trusts those in `file`, or for NULL those that libgit2 would have; once a run. False if `file`
 * cannot be read. If the system's cannot, every certificate is refused. */
bool roots_load(const char *file);
