#include "support/unit.h"

void unit_expect_part(const char *text, const char *part, int wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part, text ? text : "(null)");
    _fail(file, line);
}
