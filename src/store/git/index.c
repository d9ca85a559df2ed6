/* Updates the index in place where it can: reading the whole tree costs more with every step. */
#include "store/git/index.h"

#include "engine/step.h"

#include <sys/stat.h>
#include <unistd.h>

/* With the file's own times and size, git need not read it to see that it is unchanged. */
static void describe_file(git_index_entry *entry, const char *game_folder)
{
    g_autofree char *path = g_build_filename(game_folder, entry->path, NULL);
    struct stat status;
    if (lstat(path, &status) < 0)
        return;
    entry->ctime = (git_index_time){(int32_t)status.st_ctime, (uint32_t)status.st_ctim.tv_nsec};
    entry->mtime = (git_index_time){(int32_t)status.st_mtime, (uint32_t)status.st_mtim.tv_nsec};
    entry->dev = (uint32_t)status.st_dev;
    entry->ino = (uint32_t)status.st_ino;
    entry->uid = status.st_uid;
    entry->gid = status.st_gid;
    entry->file_size = (uint32_t)status.st_size;
}

static bool add_path(git_index *index, const char *game_folder, const git_tree *tree,
                     const char *path)
{
    g_autoptr(git_tree_entry) committed = NULL;
    if (git_tree_entry_bypath(&committed, tree, path) < 0)
        return false;
    git_index_entry entry = {
        .path = path, .mode = GIT_FILEMODE_BLOB, .id = *git_tree_entry_id(committed)};
    /* The state and report on disk are still the last step's if a write has just failed. */
    if (!g_str_equal(path, "state.txt") && !g_str_equal(path, "report.txt"))
        describe_file(&entry, game_folder);
    return git_index_add(index, &entry) == 0;
}

/* Steps are only ever added, so an index that has missed a commit is short of one. */
static bool has_every_step(git_index *index, int last)
{
    g_autofree char *first_path = step_path(0);
    g_autofree char *last_path = step_path(last);
    size_t from = 0, to = 0;
    return git_index_find(&from, index, first_path) == 0 &&
           git_index_find(&to, index, last_path) == 0 && to - from == (size_t)last;
}

static git_index *open_index(const char *path)
{
    git_index *index = NULL;
    if (git_index_open(&index, path) < 0 && unlink(path) == 0)
        git_index_open(&index, path);
    return index;
}

bool index_update(const char *game_folder, const git_tree *tree, const GPtrArray *changed,
                  GError **error)
{
    g_autofree char *path = g_build_filename(game_folder, ".git/index", NULL);
    g_autoptr(git_index) index = open_index(path);
    bool good = index != NULL;
    for (guint i = 0; good && i < changed->len; i++)
        good = add_path(index, game_folder, tree, changed->pdata[i]);
    if (good && !has_every_step(index, library_last_step(tree)))
        good = git_index_read_tree(index, tree) == 0;
    if (!good || git_index_write(index) < 0)
        return library_fault(error, FAULT_WRITE, "write", path);
    return true;
}
