/* Pushes and bundles. */
#include "store/remote.h"

#include "base/text.h"
#include "store/git/login.h"
#include "store/git/roots.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAUSE_MAX_BYTES = 512 };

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

static bool push(git_repository *repository, const Destination *destination)
{
    Login login = {.user = destination->user, .password = destination->password};
    git_push_options options;
    git_push_options_init(&options, GIT_PUSH_OPTIONS_VERSION);
    login_attach(&login, &options.callbacks);
    options.callbacks.push_update_reference = heed_refusal;
    g_autofree char *mapping = g_strconcat(MAIN_BRANCH ":" BRANCHES, destination->branch, NULL);
    git_strarray mappings = {&mapping, 1};
    g_autoptr(git_remote) remote = library_remote(repository, destination->url);
    return remote && git_remote_push(remote, &mappings, &options) == 0;
}

G_GNUC_NORETURN static void push_and_exit(git_repository *repository,
                                          const Destination *destination, int cause_pipe)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGALRM, SIG_DFL);
    alarm(destination->timeout);
    if (push(repository, destination))
        _exit(0);
    const char *cause = library_cause();
    _exit(write(cause_pipe, cause, MIN(strlen(cause), CAUSE_MAX_BYTES)) < 0 ? 2 : 1);
}

static bool await_push(pid_t child, int cause_pipe, const Destination *destination, GError **error)
{
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (status == 0)
        return true;
    g_autofree char *url = remote_shown_url(destination->url);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return fault(error, FAULT_TEMPORARY, "cannot push to %s: no answer in %u s", url,
                     destination->timeout);
    char bytes[CAUSE_MAX_BYTES + 1] = "";
    bool has_cause = read(cause_pipe, bytes, CAUSE_MAX_BYTES) > 0;
    g_autofree char *cause = text_one_line(has_cause ? bytes : "the push was interrupted");
    return fault(error, FAULT_WRITE, "cannot push to %s: %s", url, cause);
}

/* In a child process, as libgit2 has no time-outs and a silent server would hold the game's lock
 * for ever. */
bool remote_push(const char *game_folder, const Destination *destination, GError **error)
{
    g_autofree char *git_folder = g_build_filename(game_folder, ".git", NULL);
    g_autoptr(git_repository) repository = library_open(git_folder, error);
    if (!repository)
        return false;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
        return fault_errno(error, FAULT_WRITE, "push", game_folder);
    /* Here it is done once a run, and in the child it would be once a push. */
    roots_load();
    pid_t child = fork();
    if (child == 0)
        push_and_exit(repository, destination, ends[1]);
    bool done = child < 0 ? fault_errno(error, FAULT_WRITE, "push", game_folder)
                          : await_push(child, ends[0], destination, error);
    close(ends[0]);
    close(ends[1]);
    return done;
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
