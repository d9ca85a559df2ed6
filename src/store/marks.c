/* Small files named .git/hexpost-NAME, which git passes over. */
#include "store/marks.h"

#include "base/files.h"

#include <sys/stat.h>

enum { MARK_MAX_BYTES = 4096 };

static char *read_small(const char *path)
{
    return files_read(path, MARK_MAX_BYTES, NULL, FAULT_DAMAGED, NULL);
}

static char *mark_path(const char *game_folder, const char *name)
{
    return g_strconcat(game_folder, "/.git/hexpost-", name, NULL);
}

char *marks_read(const char *game_folder, const char *name)
{
    g_autofree char *path = mark_path(game_folder, name);
    return read_small(path);
}

void marks_write(const char *game_folder, const char *name, const char *text)
{
    g_autofree char *path = mark_path(game_folder, name);
    files_overwrite(path, text, NULL);
}

static char *describe_repository(const char *game_folder, int step)
{
    g_autofree char *index = g_strconcat(game_folder, "/.git/index", NULL);
    g_autofree char *branch = g_strconcat(game_folder, "/.git/refs/heads/main", NULL);
    g_autofree char *tip = read_small(branch);
    struct stat status;
    return g_strdup_printf("step %d\nindex %" G_GINT64_FORMAT "\nmain %s", step,
                           stat(index, &status) == 0 ? (gint64)status.st_size : -1,
                           tip ? tip : "packed\n");
}

void marks_note_saved(const char *game_folder, int step)
{
    g_autofree char *description = describe_repository(game_folder, step);
    marks_write(game_folder, "saved", description);
}

bool marks_say_saved(const char *game_folder, int step)
{
    g_autofree char *noted = marks_read(game_folder, "saved");
    g_autofree char *description = describe_repository(game_folder, step);
    return g_strcmp0(noted, description) == 0;
}
