/* Finds and fetches messages over one IMAP connection. */
#include "mail/imap.h"

#include "mail/mime.h"
#include "mail/session.h"

#include <string.h>
#include <time.h>

/* libcurl cuts a long response line short in silence; this many UIDs always fit. */
enum { SEARCH_WINDOW = 500, RESPONSE_MAX_BYTES = 64 * 1024 * 1024 };

struct Imap {
    Session *session;
    char *main_folder;
};

static size_t collect(char *data, size_t size, size_t count, void *response)
{
    g_string_append_len(response, data, (gssize)(size * count));
    return ((GString *)response)->len > RESPONSE_MAX_BYTES ? 0 : size * count;
}

Imap *imap_new(const Account *account)
{
    Imap *imap = g_new0(Imap, 1);
    imap->session = session_new(account, "imap,imaps");
    curl_easy_setopt(imap->session->curl, CURLOPT_WRITEFUNCTION, collect);
    const char *path = account->url + strlen(imap->session->server);
    path += strspn(path, "/");
    size_t length = strlen(path) - (g_str_has_suffix(path, "/") ? 1 : 0);
    imap->main_folder = *path ? g_uri_unescape_segment(path, path + length, NULL) : NULL;
    if (!imap->main_folder)
        imap->main_folder = g_strdup(*path ? path : "INBOX");
    return imap;
}

void imap_free(Imap *imap)
{
    if (!imap)
        return;
    session_free(imap->session);
    g_free(imap->main_folder);
    g_free(imap);
}

const char *imap_main_folder(const Imap *imap)
{
    return imap->main_folder;
}

static char *folder_url(const Imap *imap, const ImapFolder *folder)
{
    if (!folder)
        return g_strconcat(imap->session->server, "/", NULL);
    g_autofree char *name = g_uri_escape_string(folder->name, NULL, FALSE);
    return g_strdup_printf("%s/%s;UIDVALIDITY=%" G_GINT64_FORMAT, imap->session->server, name,
                           folder->validity);
}

static GString *request(Imap *imap, const char *url, const char *command, GError **error)
{
    g_autoptr(GString) response = g_string_new(NULL);
    /* libcurl undoes percent-encoding in a command. */
    g_autofree char *escaped = command ? g_uri_escape_string(command, NULL, FALSE) : NULL;
    curl_easy_setopt(imap->session->curl, CURLOPT_URL, url);
    curl_easy_setopt(imap->session->curl, CURLOPT_CUSTOMREQUEST, escaped);
    curl_easy_setopt(imap->session->curl, CURLOPT_WRITEDATA, response);
    CURLcode code = session_perform(imap->session);
    if (code == CURLE_OK)
        return g_steal_pointer(&response);
    session_fault(imap->session, code, error);
    return NULL;
}

G_GNUC_PRINTF(4, 5)
static char *ask(Imap *imap, const ImapFolder *folder, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *url = folder_url(imap, folder);
    GString *response = request(imap, url, command, error);
    return response ? g_string_free(response, FALSE) : NULL;
}

/* The number after the last `item` in a response, or -1. */
static gint64 item_number(const char *response, const char *item)
{
    const char *at = g_strrstr(response, item);
    return at ? g_ascii_strtoll(at + strlen(item), NULL, 10) : -1;
}

bool imap_open(Imap *imap, const char *name, ImapFolder *folder, GError **error)
{
    g_autoptr(GString) quoted = g_string_new(name);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_autofree char *status =
        ask(imap, NULL, error, "STATUS \"%s\" (UIDVALIDITY UIDNEXT)", quoted->str);
    if (!status)
        return false;
    *folder = (ImapFolder){name, item_number(status, "UIDVALIDITY "),
                           item_number(status, "UIDNEXT ") - 1};
    return (folder->validity >= 0 && folder->last >= 0) ||
           fault(error, FAULT_TEMPORARY, "%s: the server gives no UIDs for the folder %s",
                 imap->session->server, name);
}

static char *listed_name(const char *listing, const char *flags, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("^\\* LIST \\(%s\\) (?:NIL|\"[^ ]+\") \"?(%s)\"?\\r?$", flags, name);
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    return g_regex_match(regex, listing, 0, &found) ? g_match_info_fetch(found, 1) : NULL;
}

bool imap_find_junk(Imap *imap, char **name, GError **error)
{
    g_autofree char *listing = ask(imap, NULL, error, "LIST \"\" *");
    if (!listing)
        return false;
    *name = listed_name(listing, "[^)]*\\\\(?:Junk|Spam)\\b[^)]*", "[^\"\\r\\n]+");
    if (!*name)
        *name = listed_name(listing, "(?![^)]*Noselect)[^)]*",
                            "(?:[^\"\\r\\n]*[./])?(?:Junk|Spam|Bulk)(?: (?:E-?)?mail)?");
    return true;
}

/* Our own mail is named kind by kind, since servers disagree on what an empty text matches. */
static char *search_terms(gint64 since, const char *tag)
{
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    time_t instant = (time_t)since;
    struct tm day = {0};
    gmtime_r(&instant, &day);
    return g_strdup_printf("SINCE %d-%s-%d OR TEXT %s HEADER In-Reply-To %s"
                           " NOT HEADER " MIME_OWN_HEADER " report"
                           " NOT HEADER " MIME_OWN_HEADER " answer"
                           " NOT HEADER " MIME_OWN_HEADER " notice"
                           " NOT HEADER " MIME_OWN_HEADER " late",
                           day.tm_mday, months[day.tm_mon], day.tm_year + 1900, tag, tag);
}

static void add_found(const char *response, gint64 first, gint64 last, GArray *uids)
{
    for (const char *at = response; (at = strstr(at, "* SEARCH"));) {
        at += strlen("* SEARCH");
        while (at[0] == ' ' && g_ascii_isdigit(at[1])) {
            gint64 uid = g_ascii_strtoll(at, (char **)&at, 10);
            if (uid >= first && uid <= last)
                g_array_append_val(uids, uid);
        }
    }
}

/* A wide range's answer is trusted only to say whether there is anything in it; if so, its halves
 * are searched. Years of somebody's mail thus cost a few questions, not one for every window. */
static bool search_range(Imap *imap, const ImapFolder *folder, gint64 first, gint64 last,
                         const char *terms, GArray *uids, GError **error)
{
    bool is_wide = last - first >= SEARCH_WINDOW;
    g_autofree char *response =
        ask(imap, folder, is_wide ? NULL : error,
            "UID SEARCH UID %" G_GINT64_FORMAT ":%" G_GINT64_FORMAT " %s", first, last, terms);
    if (!is_wide) {
        if (response)
            add_found(response, first, last, uids);
        return response != NULL;
    }
    if (response && g_regex_match_simple("\\* SEARCH ?\\r", response, G_REGEX_RAW, 0))
        return true;
    gint64 middle = first + (last - first) / 2;
    return search_range(imap, folder, first, middle, terms, uids, error) &&
           search_range(imap, folder, middle + 1, last, terms, uids, error);
}

static int compare_uids(const void *left, const void *right)
{
    gint64 one = *(const gint64 *)left, other = *(const gint64 *)right;
    return (one > other) - (one < other);
}

GArray *imap_search(Imap *imap, const ImapFolder *folder, gint64 after, gint64 since,
                    const char *tag, GError **error)
{
    g_autoptr(GArray) uids = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autofree char *terms = search_terms(since, tag);
    if (after < folder->last &&
        !search_range(imap, folder, after + 1, folder->last, terms, uids, error))
        return NULL;
    g_array_sort(uids, compare_uids);
    return g_steal_pointer(&uids);
}

bool imap_fetch(Imap *imap, const ImapFolder *folder, gint64 uid, size_t limit,
                ImapMessage *message, GError **error)
{
    *message = (ImapMessage){0};
    g_autofree char *facts =
        ask(imap, folder, error, "UID FETCH %" G_GINT64_FORMAT " (FLAGS RFC822.SIZE)", uid);
    gint64 size = facts ? item_number(facts, "RFC822.SIZE ") : -1;
    if (size < 0)
        return facts != NULL;
    message->was_unread = !strstr(facts, "\\Seen");
    bool is_oversized = (guint64)size > limit;
    g_autofree char *base = folder_url(imap, folder);
    g_autofree char *url = g_strdup_printf("%s/;UID=%" G_GINT64_FORMAT "%s", base, uid,
                                           is_oversized ? "/;SECTION=HEADER" : "");
    message->bytes = request(imap, url, NULL, error);
    if (message->bytes)
        message->size = is_oversized ? (size_t)size : message->bytes->len;
    return message->bytes != NULL;
}

bool imap_mark_unread(Imap *imap, const ImapFolder *folder, gint64 uid, GError **error)
{
    g_autofree char *response =
        ask(imap, folder, error, "UID STORE %" G_GINT64_FORMAT " -FLAGS.SILENT (\\Seen)", uid);
    return response != NULL;
}
