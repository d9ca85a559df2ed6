/* Pushes and bundles. */
#include "store/remote.h"

#include "store/git/call.h"

#include <string.h>

char *remote_shown_url(const char *url)
{
    const char *host = strstr(url, "://");
    const char *at = host ? g_strrstr_len(host + 3, (gssize)strcspn(host + 3, "/"), "@") : NULL;
    return at ? g_strdup_printf("%.*s://%s", (int)(host - url), url, at + 1) : g_strdup(url);
}

/* A branch that the server declines is no failure of the push as libgit2 sees it. */
static int heed_refusal(const char *branch G_GNUC_UNUSED, const char *refusal,
                        void *payload G_GNUC_UNUSED)
{
    if (!refusal)
        return 0;
    git_error_set_str(GIT_ERROR_NET, refusal);
    return GIT_ERROR;
}

static int push(git_remote *remote, const git_strarray *mappings,
                const git_remote_callbacks *callbacks)
{
    git_push_options options;
    git_push_options_init(&options, GIT_PUSH_OPTIONS_VERSION);
    options.callbacks = *callbacks;
    options.callbacks.push_update_reference = heed_refusal;
    return git_remote_push(remote, mappings, &options);
}

bool remote_push(const char *game_folder, const Destination *destination, GError **error)
{
    g_autofree char *git_folder = g_build_filename(game_folder, ".git", NULL);
    g_autoptr(git_repository) repository = library_open(git_folder, error);
    g_autofree char *mapping = g_strconcat(MAIN_BRANCH ":" BRANCHES, destination->branch, NULL);
    Call call = {.action = "push to",
                 .repository = repository,
                 .url = destination->url,
                 .mapping = mapping,
                 .link = destination->link,
                 .login = {.user = destination->user, .password = destination->password},
                 .speak = push,
                 .if_refused = FAULT_WRITE,
                 .if_out_of_reach = FAULT_WRITE};
    return repository && call_server(&call, error);
}

static bool pack_branch(git_repository *repository, git_oid *tip, git_buf *pack)
{
    g_autoptr(git_revwalk) walk = NULL;
    g_autoptr(git_packbuilder) builder = NULL;
    return git_reference_name_to_id(tip, repository, MAIN_BRANCH) == 0 &&
           git_revwalk_new(&walk, repository) == 0 && git_revwalk_push(walk, tip) == 0 &&
           git_packbuilder_new(&builder, repository) == 0 &&
           git_packbuilder_insert_walk(builder, walk) == 0 &&
           git_packbuilder_write_buf(pack, builder) == 0;
}

GBytes *remote_bundle(const char *game_folder, GError **error)
{
    g_autofree char *git_folder = g_build_filename(game_folder, ".git", NULL);
    g_autoptr(git_repository) repository = library_open(git_folder, error);
    if (!repository)
        return NULL;
    git_oid tip;
    g_auto(git_buf) pack = {0};
    if (!pack_branch(repository, &tip, &pack)) {
        library_fault(error, FAULT_DAMAGED, "bundle", git_folder);
        return NULL;
    }
    const char *name = git_oid_tostr_s(&tip);
    GString *bundle = g_string_new(BUNDLE_FIRST_LINE);
    g_string_append_printf(bundle, "%s HEAD\n%s " MAIN_BRANCH "\n\n", name, name);
    g_string_append_len(bundle, pack.ptr, (gssize)pack.size);
    return g_string_free_to_bytes(bundle);
}
