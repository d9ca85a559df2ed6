/* hexpost.conf. docs/configuration.md lists the keys. */
#pragma once

#include "base/fault.h"

typedef struct Config Config;

/* From HEXPOST_CONFIG, else hexpost.conf in `root`, else the XDG folder; empty if there is none.
 * Unknown keys and bad values are FAULT_CONFIG, with file and line. */
Config *config_load(const char *root, GError **error);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

/* NULL if unset. A key that names a folder comes resolved against the file's own. */
const char *config_text(const Config *config, const char *section, const char *key);
