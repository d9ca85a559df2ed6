/* Puts off reading the system's root certificates until a server is called.
 *
 * Built on Mbed TLS, as Debian's is, libgit2 parses them all as it starts. That takes longer than
 * a turn and its commit together, and no option prevents it. With any other TLS library, nothing
 * here has an effect. */
#pragma once

/* `git_libgit2_init`, leaving no authority trusted. */
void roots_start_without(void);

/* Trusts those that libgit2 would have. If this fails, every certificate is refused. */
void roots_load(void);
