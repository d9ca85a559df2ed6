/* Stands between libgit2 and the one function by which it reads root certificates. */
#include "store/git/roots.h"

#include <dlfcn.h>
#include <git2.h>
#include <glib.h>

typedef int ParseFile(void *chain, const char *path);
ParseFile mbedtls_x509_crt_parse_file;

static _Thread_local bool is_starting;
static char *unread_path;

/* The dynamic linker prefers a program's own function to a library's of the same name. */
int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    if (is_starting && !unread_path) {
        unread_path = g_strdup(path);
        return 0;
    }
    ParseFile *real = (ParseFile *)dlsym(RTLD_NEXT, "mbedtls_x509_crt_parse_file");
    return real ? real(chain, path) : -1;
}

void roots_start_without(void)
{
    is_starting = true;
    git_libgit2_init();
    is_starting = false;
}

bool roots_load(const char *file)
{
    static bool has_loaded;
    const char *path = file ? file : unread_path;
    if (path && !has_loaded)
        has_loaded = git_libgit2_opts(GIT_OPT_SET_SSL_CERT_LOCATIONS, path, NULL) == 0;
    return has_loaded || !file;
}
