/* Keeps the number of a repository's packs small. */
#include "store/git/packs.h"

#include <git2/sys/odb_backend.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MANY_PACKS = 16,
    /* A larger pack is left alone until the game ends, which bounds the cost of any one turn. */
    SETTLED_BYTES = 256 * 1024,
};

typedef struct {
    char *stem; /* the path, less ".pack" */
    goffset size;
} Pack;

static void pack_clear(gpointer pack)
{
    g_free(((Pack *)pack)->stem);
}

static int larger_first(gconstpointer one, gconstpointer other)
{
    goffset a = ((const Pack *)one)->size, b = ((const Pack *)other)->size;
    return (a < b) - (a > b);
}

static char *stem_of(const char *folder, const char *name)
{
    return g_strdup_printf("%s/%.*s", folder, (int)strcspn(name, "."), name);
}

static bool has_sibling(GPtrArray *names, const char *name, const char *suffix)
{
    g_autofree char *sibling = g_strdup_printf("%.*s%s", (int)strcspn(name, "."), name, suffix);
    return g_ptr_array_find_with_equal_func(names, sibling, g_str_equal, NULL);
}

void packs_sweep(const char *git_folder)
{
    g_autofree char *folder = g_build_filename(git_folder, "objects/pack", NULL);
    g_autoptr(GPtrArray) names = files_list(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_str_has_prefix(name, "pack_git2_") || g_str_has_suffix(name, ".lock") ||
            (g_str_has_suffix(name, ".idx") && !has_sibling(names, name, ".pack"))) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            unlink(path);
        }
    }
}

/* Of Pack, the largest first. */
static GArray *list_packs(const char *folder, goffset most_bytes)
{
    GArray *packs = g_array_new(false, false, sizeof(Pack));
    g_array_set_clear_func(packs, pack_clear);
    g_autoptr(GPtrArray) names = files_list(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_str_has_suffix(name, ".pack") || !has_sibling(names, name, ".idx") ||
            has_sibling(names, name, ".keep"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (stat(path, &status) == 0 && status.st_size <= most_bytes) {
            Pack pack = {stem_of(folder, name), status.st_size};
            g_array_append_val(packs, pack);
        }
    }
    g_array_sort(packs, larger_first);
    return packs;
}

/* A pack that outweighs all smaller ones stays, so an object is rewritten only a few times. */
static void spare_heavy_packs(GArray *packs)
{
    goffset rest = 0;
    for (guint i = 0; i < packs->len; i++)
        rest += g_array_index(packs, Pack, i).size;
    while (packs->len > MANY_PACKS / 2) {
        goffset size = g_array_index(packs, Pack, 0).size;
        rest -= size;
        if (size <= rest / 2)
            return;
        g_array_remove_index(packs, 0);
    }
}

static int insert_object(const git_oid *id, void *builder)
{
    return git_packbuilder_insert(builder, id, NULL);
}

static bool insert_pack(git_packbuilder *builder, const Pack *pack)
{
    g_autofree char *index = g_strconcat(pack->stem, ".idx", NULL);
    git_odb_backend *backend = NULL;
    if (git_odb_backend_one_pack(&backend, index) < 0)
        return false;
    int result = backend->foreach(backend, insert_object, builder);
    backend->free(backend);
    return result == 0;
}

static void remove_pack(const Pack *pack)
{
    /* The last two are git's own, from a `git gc`. An index left by a kill here is swept later. */
    static const char *const suffixes[] = {".pack", ".idx", ".bitmap", ".rev"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(pack->stem, suffixes[i], NULL);
        unlink(path);
    }
}

static const char *name_of(git_packbuilder *builder)
{
#if LIBRARY_IS_AT_LEAST(1, 4)
    return git_packbuilder_name(builder);
#else
    return git_oid_tostr_s(git_packbuilder_hash(builder));
#endif
}

static bool replace_packs(const char *git_folder, const char *folder, GArray *packs, GError **error)
{
    g_autoptr(git_repository) repository = library_open(git_folder, error);
    if (!repository)
        return false;
    g_autoptr(git_packbuilder) builder = NULL;
    bool good = git_packbuilder_new(&builder, repository) == 0;
    for (guint i = 0; good && i < packs->len; i++)
        good = insert_pack(builder, &g_array_index(packs, Pack, i));
    if (!good || git_packbuilder_write(builder, folder, 0, NULL, NULL) < 0)
        return library_fault(error, FAULT_WRITE, "pack", git_folder);

    g_autofree char *overview = g_build_filename(folder, "multi-pack-index", NULL);
    unlink(overview);
    for (guint i = 0; i < packs->len; i++) {
        const Pack *pack = &g_array_index(packs, Pack, i);
        if (!g_str_has_suffix(pack->stem, name_of(builder)))
            remove_pack(pack);
    }
    return true;
}

bool packs_merge(const char *git_folder, bool all, GError **error)
{
    g_autofree char *folder = g_build_filename(git_folder, "objects/pack", NULL);
    g_autoptr(GArray) packs = list_packs(folder, all ? G_MAXOFFSET : SETTLED_BYTES);
    if (packs->len < (all ? 2 : MANY_PACKS))
        return true;
    if (!all)
        spare_heavy_packs(packs);
    return replace_packs(git_folder, folder, packs, error);
}
