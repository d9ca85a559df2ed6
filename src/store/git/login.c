/* libgit2 asks again after each refusal, so every credential is offered once. */
#include "store/git/login.h"

static int give_up(const char *reason)
{
    git_error_set_str(GIT_ERROR_NET, reason);
    return GIT_EAUTH;
}

/* The agent first, then the keys that ssh itself would try. */
static int offer_key(git_credential **credential, Login *login, const char *user)
{
    static const char *const keys[] = {"id_ed25519", "id_ecdsa", "id_rsa"};
    if (login->attempts == 0) {
        login->attempts++;
        if (g_getenv("SSH_AUTH_SOCK"))
            return git_credential_ssh_key_from_agent(credential, user);
    }
    while (login->attempts <= (int)G_N_ELEMENTS(keys)) {
        g_autofree char *path =
            g_build_filename(g_get_home_dir(), ".ssh", keys[login->attempts++ - 1], NULL);
        if (files_exist(path))
            return git_credential_ssh_key_new(credential, user, NULL, path, login->password);
    }
    return give_up("neither the ssh agent nor a key in ~/.ssh was accepted");
}

static bool may_be_overheard(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    static const char *const here[] = {"localhost", "127.0.0.1", "::1", NULL};
    return !uri || !g_uri_get_host(uri) ||
           !(g_str_equal(g_uri_get_scheme(uri), "https") ||
             g_strv_contains(here, g_uri_get_host(uri)));
}

int login_answer(Login *login, git_credential **credential, const char *url,
                 const char *user_in_url, unsigned allowed)
{
    const char *user = user_in_url ? user_in_url : login->user ? login->user : "git";
    if (allowed & GIT_CREDENTIAL_USERNAME)
        return git_credential_username_new(credential, user);
    if (allowed & GIT_CREDENTIAL_SSH_KEY)
        return offer_key(credential, login, user);
    if (!(allowed & GIT_CREDENTIAL_USERPASS_PLAINTEXT) || !login->password)
        return give_up("the server wants a login");
    if (may_be_overheard(url))
        return give_up("a password is sent only over https");
    if (login->attempts++ > 0)
        return give_up("the server refused the login");
    return git_credential_userpass_plaintext_new(credential, user, login->password);
}
