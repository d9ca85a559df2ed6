#include "judge/keepsakes.h"

#include "mail/compose.h"
#include "store/marks.h"
#include "store/remote.h"

/* Mail servers commonly refuse a message of more than 10 MB, and encoding adds a third. */
enum { BUNDLE_MAX_BYTES = 6 * 1024 * 1024 };

/* A name that is safe in any file system, and in the command that the mail suggests. */
static char *file_name(const Match *match, const char *ending)
{
    g_autofree char *stem = g_str_to_ascii(match->game->name, "C");
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_", '_');
    return g_strconcat(g_ascii_isalnum(*stem) ? stem : "game", ending, NULL);
}

static void attach_bundle(Match *match, GPtrArray *attachments, json_t *context)
{
    if (!marks_say_saved(match->folder->path, match->game->step))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bundle = remote_bundle(match->folder->path, &error);
    if (!bundle || g_bytes_get_size(bundle) > BUNDLE_MAX_BYTES) {
        host_warn(match->host, "%s: its last mail goes without the history: %s", match->game->name,
                  error ? error->message : "it is larger than 6 MiB");
        return;
    }
    g_autofree char *name = file_name(match, ".bundle");
    attachments_add(attachments, name, "application/x-git-bundle", g_bytes_get_data(bundle, NULL),
                    g_bytes_get_size(bundle));
    json_object_set_new(context, "bundle", json_string(name));
}

void keepsakes_attach(Match *match, GPtrArray *attachments, json_t *context)
{
    if (!game_status(match->game).awaited)
        attach_bundle(match, attachments, context);
}
