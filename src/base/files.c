#include "base/files.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *shown_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Stops one chunk past the limit, so that endless input costs no more than the limit does. */
static bool read_all(int descriptor, size_t limit, GString *out)
{
    char chunk[32768];
    while (out->len <= limit) {
        ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count == 0)
            break;
        if (count > 0)
            g_string_append_len(out, chunk, count);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

char *files_read(const char *path, size_t limit, size_t *length, Fault kind, GError **error)
{
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) out = g_string_new(NULL);
    bool done = (descriptor >= 0 && read_all(descriptor, limit, out)) ||
                fault_errno(error, kind, "read", shown_path(path));
    if (descriptor >= 0 && !is_input)
        close(descriptor);
    if (done && out->len > limit) {
        bool mebibytes = limit >= 1 << 20 && limit % (1 << 20) == 0;
        done = fault(error, kind, "%s: larger than the limit of %zu %s", shown_path(path),
                     limit >> (mebibytes ? 20 : 10), mebibytes ? "MiB" : "KiB");
    }
    if (!done)
        return NULL;
    if (length)
        *length = out->len;
    return g_string_free(g_steal_pointer(&out), FALSE);
}

char *files_read_text(const char *path, size_t limit, Fault kind, GError **error)
{
    size_t length = 0;
    g_autofree char *bytes = files_read(path, limit, &length, kind, error);
    return bytes ? text_decode(bytes, length, shown_path(path), kind, error) : NULL;
}

static bool write_all(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0) {
            bytes += count;
            length -= (size_t)count;
        }
    }
    return true;
}

bool files_write(const char *path, const void *bytes, size_t length, Durability durability,
                 GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        return fault_errno(error, FAULT_WRITE, "write", path);
    bool done = (write_all(descriptor, bytes, length) &&
                 (durability == WRITE_QUICK || fsync(descriptor) == 0)) ||
                fault_errno(error, FAULT_WRITE, "write", path);
    if (close(descriptor) != 0 && done)
        done = fault_errno(error, FAULT_WRITE, "write", path);
    if (!done)
        unlink(path);
    return done;
}

bool files_overwrite(const char *path, const char *text, GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    size_t length = strlen(text);
    bool done = (descriptor >= 0 && write_all(descriptor, text, length) &&
                 (lseek(descriptor, 0, SEEK_END) == (off_t)length ||
                  ftruncate(descriptor, (off_t)length) == 0)) ||
                fault_errno(error, FAULT_WRITE, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    return done;
}

bool files_sync_folder(const char *path, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some network file systems cannot sync a folder, and do not need to. */
    bool done = (descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL)) ||
                fault_errno(error, FAULT_WRITE, "sync", path);
    if (descriptor >= 0)
        close(descriptor);
    return done;
}

static bool sync_parent(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return files_sync_folder(parent, error);
}

bool files_rename(const char *from, const char *to, Durability durability, GError **error)
{
    if (rename(from, to) != 0)
        return fault_errno(error, FAULT_WRITE, "write", to);
    return durability == WRITE_QUICK || sync_parent(to, error);
}

bool files_replace(const char *path, const void *bytes, size_t length, Durability durability,
                   GError **error)
{
    g_autofree char *staged = g_strconcat(path, ".tmp", NULL);
    if (!files_write(staged, bytes, length, durability, error))
        return false;
    if (files_rename(staged, path, durability, error))
        return true;
    unlink(staged);
    return false;
}

bool files_make_folder(const char *path, int mode, GError **error)
{
    if (mkdir(path, (mode_t)mode) == 0)
        return sync_parent(path, error);
    return errno == EEXIST || fault_errno(error, FAULT_WRITE, "make", path);
}

bool files_exist(const char *path)
{
    return access(path, F_OK) == 0;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *files_list(const char *path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    (void)remove(path);
    return 0;
}

void files_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
