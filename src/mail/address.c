/* The two parts of "Name <address>". */
#include "mail/address.h"

#include <glib.h>
#include <string.h>

char *address_of(const char *mailbox)
{
    const char *open = strrchr(mailbox, '<');
    if (open && !strchr(open, '>'))
        return NULL;
    g_autofree char *address =
        g_strstrip(open ? g_strndup(open + 1, strcspn(open + 1, ">")) : g_strdup(mailbox));
    const char *at = strchr(address, '@');
    if (!at || at == address || !at[1] || strchr(at + 1, '@'))
        return NULL;
    for (const char *letter = address; *letter; letter++)
        if (g_ascii_iscntrl(*letter) || strchr(" <>(),;:\\\"", *letter))
            return NULL;
    return g_steal_pointer(&address);
}

char *address_name(const char *mailbox)
{
    const char *open = strrchr(mailbox, '<');
    char *name = g_strndup(mailbox, open ? (size_t)(open - mailbox) : 0);
    return g_strstrip(g_strdelimit(name, "\"", ' '));
}
