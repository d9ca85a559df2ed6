/* Starts GMime, once and only in runs that touch mail. */
#include "mail/mime.h"

#include <gmime/gmime.h>
#include <stdbool.h>

void mime_start(void)
{
    static bool started;
    if (!started)
        g_mime_init();
    started = true;
}
