#include "base/fault.h"

#include <errno.h>

G_DEFINE_QUARK(hexpost_fault, fault)

bool fault(GError **error, Fault kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HEXPOST_FAULT, (int)kind, format, arguments));
    va_end(arguments);
    return false;
}

bool fault_errno(GError **error, Fault kind, const char *action, const char *path)
{
    return fault(error, kind, "cannot %s %s: %s", action, path, g_strerror(errno));
}
