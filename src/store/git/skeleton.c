/* An empty repository, written by hand: git_repository_init syncs no folder, and cannot finish a
 * repository that it was killed in the middle of. */
#include "store/git/skeleton.h"

#include "base/files.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const FOLDERS[] = {"", "objects", "objects/pack", "refs", "refs/heads"};
static const char *const LOCKS[] = {"index.lock", "HEAD.lock", "config.lock", "packed-refs.lock",
                                    "refs/heads/main.lock"};

/* A reflog would repeat the log, at two more syncs a step. */
static const char CONFIG[] = "[core]\n"
                             "\trepositoryformatversion = 0\n"
                             "\tbare = false\n"
                             "\tfilemode = false\n"
                             "\tautocrlf = false\n"
                             "\tlogallrefupdates = false\n";

static bool supply_file(const char *git_folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(git_folder, name, NULL);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > 0)
        return true;
    return files_replace(path, text, strlen(text), WRITE_DURABLE, error);
}

bool skeleton_prepare(const char *git_folder, GError **error)
{
    struct stat status;
    if (lstat(git_folder, &status) == 0 && !S_ISDIR(status.st_mode))
        return fault(error, FAULT_DAMAGED,
                     "%s leads to another repository; remove it, and the game will get its own",
                     git_folder);
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *path = g_build_filename(git_folder, FOLDERS[i], NULL);
        if (!files_exist(path) && !files_make_folder(path, 0777, error))
            return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LOCKS); i++) {
        g_autofree char *path = g_build_filename(git_folder, LOCKS[i], NULL);
        unlink(path);
    }
    return supply_file(git_folder, "config", CONFIG, error) &&
           supply_file(git_folder, "HEAD", "ref: refs/heads/main\n", error);
}
