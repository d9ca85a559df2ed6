#include "store/folder.h"

#include "base/text.h"
#include "engine/step.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Long enough for a run that is waiting on a slow mail server to give up. */
enum { LOCK_WAIT_SECONDS = 90, LOCK_NAP_MICROSECONDS = 50000 };

static bool lock_folder(const Folder *folder, LockKind lock, GError **error)
{
    gint64 give_up = g_get_monotonic_time() + (gint64)LOCK_WAIT_SECONDS * G_USEC_PER_SEC;
    gulong nap = 500;
    while (flock(folder->descriptor, (lock == FOLDER_WRITE ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return fault_errno(error, FAULT_TEMPORARY, "lock", folder->path);
        if (g_get_monotonic_time() > give_up)
            return fault(error, FAULT_TEMPORARY, "%s is in use by another run; try again later",
                         folder->path);
        g_usleep(nap);
        nap = MIN(nap * 2, LOCK_NAP_MICROSECONDS);
    }
    return true;
}

Folder *folder_open(const char *path, LockKind lock, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        fault_errno(error, FAULT_DAMAGED, "open the folder", path);
        return NULL;
    }
    g_autoptr(Folder) folder = g_new(Folder, 1);
    *folder = (Folder){.path = g_strdup(path), .descriptor = descriptor};
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--)
        folder->path[end - 1] = '\0';
    return lock_folder(folder, lock, error) ? g_steal_pointer(&folder) : NULL;
}

void folder_free(Folder *folder)
{
    if (!folder)
        return;
    if (folder->is_draft)
        files_remove_tree(folder->path);
    close(folder->descriptor);
    g_free(folder->path);
    g_free(folder);
}

char *folder_path(const Folder *folder, const char *name)
{
    return g_build_filename(folder->path, name, NULL);
}

bool folder_has(const Folder *folder, const char *name)
{
    return faccessat(folder->descriptor, name, F_OK, 0) == 0;
}

char *folder_read(void *folder, const char *name, GError **error)
{
    g_autofree char *path = folder_path(folder, name);
    g_autoptr(GError) failure = NULL;
    size_t length = 0;
    g_autofree char *bytes = files_read(path, STEP_MAX_BYTES, &length, FAULT_DAMAGED, &failure);
    if (bytes)
        return text_decode(bytes, length, name, FAULT_DAMAGED, error);
    fault(error, FAULT_DAMAGED, "%s:1: %s", name,
          folder_has(folder, name) ? failure->message : "the file is missing");
    return NULL;
}

/* The number in a name of `digits` digits and then `ending`, or -1: editors and sync tools leave
 * other files about. */
static int numbered(const char *name, size_t digits, const char *ending)
{
    if (strspn(name, G_CSET_DIGITS) != digits || !g_str_equal(name + digits, ending))
        return -1;
    return (int)g_ascii_strtoll(name, NULL, 10);
}

static int highest_in(const char *path, size_t digits, const char *ending, int below)
{
    int highest = -1;
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        int number = numbered(name, digits, ending);
        if (number > highest && number < below)
            highest = number;
    }
    return highest;
}

int folder_last_step(const Folder *folder)
{
    g_autofree char *steps = folder_path(folder, "steps");
    /* The last hundred's folder is empty if a run died just after making it. */
    for (int hundred = G_MAXINT; (hundred = highest_in(steps, 3, "", hundred)) >= 0;) {
        g_autofree char *path = g_strdup_printf("%s/%03d", steps, hundred);
        int last = highest_in(path, 5, ".txt", G_MAXINT);
        if (last >= 0)
            return last;
    }
    return -1;
}
