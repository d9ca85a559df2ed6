#include "judge/replies/desk.h"

Desk *desk_open(const Host *host, const char *name, LockKind lock, GError **error)
{
    g_autofree char *parent = g_build_filename(host->root, ".hexpost", NULL);
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    g_autofree char *path = g_build_filename(folder, "ledger", NULL);
    g_autoptr(Desk) desk = g_new0(Desk, 1);
    if (lock == FOLDER_WRITE) {
        if (!files_make_folder(parent, 0700, error) || !files_make_folder(folder, 0700, error))
            return NULL;
        desk->folder = folder_open(folder, FOLDER_WRITE, error);
        if (!desk->folder)
            return NULL;
    }
    desk->ledger = files_exist(path) ? ledger_load(path, error) : ledger_new(path);
    return desk->ledger ? g_steal_pointer(&desk) : NULL;
}

void desk_free(Desk *desk)
{
    if (!desk)
        return;
    g_clear_pointer(&desk->ledger, ledger_free);
    g_clear_pointer(&desk->folder, folder_free);
    g_free(desk);
}
