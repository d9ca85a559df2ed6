/* Finds and fetches messages over one IMAP connection. */
#pragma once

#include "mail/account.h"

typedef struct Imap Imap;

typedef struct {
    const char *name; /* as the server writes it */
    gint64 validity;  /* UIDs hold only while this stays the same */
    gint64 last;      /* no message has a higher UID */
} ImapFolder;

typedef struct {
    GString *bytes; /* only the headers, if `size` is over the limit; NULL if it has gone */
    size_t size;
    bool was_unread;
} ImapMessage;

Imap *imap_new(const Account *account);
void imap_free(Imap *imap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Imap, imap_free)

/* The folder that the account's URL names; INBOX if it names none. */
const char *imap_main_folder(const Imap *imap);
/* The junk folder in `*name`, or NULL if the server has none. */
bool imap_find_junk(Imap *imap, char **name, GError **error);

/* `name` must outlive `folder`. */
bool imap_open(Imap *imap, const char *name, ImapFolder *folder, GError **error);

/* The UIDs (gint64, ascending) above `after` of mail that has arrived from the day of `since` on,
 * mentions `tag` and is not our own. */
GArray *imap_search(Imap *imap, const ImapFolder *folder, gint64 after, gint64 since,
                    const char *tag, GError **error);

/* The server marks the message as read. The caller frees `message->bytes`. */
bool imap_fetch(Imap *imap, const ImapFolder *folder, gint64 uid, size_t limit,
                ImapMessage *message, GError **error);
bool imap_mark_unread(Imap *imap, const ImapFolder *folder, gint64 uid, GError **error);
