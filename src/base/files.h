/* Reading files within a limit, and writing them whole or not at all. */
#pragma once

#include "base/fault.h"

typedef enum {
    WRITE_DURABLE, /* survives a power cut once the call returns */
    WRITE_QUICK,   /* for what can be made again */
} Durability;

/* The bytes of `path` ("-" is standard input), with a NUL after them. `length` may be NULL.
 * Fails as `kind`, also when there are more than `limit`. */
char *files_read(const char *path, size_t limit, size_t *length, Fault kind, GError **error);

/* `files_read`, then `text_decode`. */
char *files_read_text(const char *path, size_t limit, Fault kind, GError **error);

/* Creates or truncates `path`, and removes it again on failure. Not atomic: for staging. */
bool files_write(const char *path, const void *bytes, size_t length, Durability durability,
                 GError **error);

/* Writes over what `path` holds, unsynced. Keeping its block is much cheaper than truncating it,
 * but a failure can leave a mixture: for notes that are only compared with what they should be. */
bool files_overwrite(const char *path, const char *text, GError **error);

/* A durable rename also syncs the folder of `to`. */
bool files_rename(const char *from, const char *to, Durability durability, GError **error);

/* Writes PATH.tmp and renames it over `path`. The caller holds a lock that covers the path. */
bool files_replace(const char *path, const void *bytes, size_t length, Durability durability,
                   GError **error);

/* Makes one folder durably, unless it exists. */
bool files_make_folder(const char *path, int mode, GError **error);
bool files_sync_folder(const char *path, GError **error);
bool files_exist(const char *path);

/* The names in a folder, sorted bytewise; empty if it cannot be read. */
GPtrArray *files_list(const char *path);

/* Removes a tree that we made. Links are removed, never followed. */
void files_remove_tree(const char *path);
