/* What SMTP and IMAP share: a libcurl handle made safe, and its failures worded for the host. */
#pragma once

#include "mail/account.h"

#include <curl/curl.h>

typedef struct {
    CURL *curl;
    GArray *sockets; /* of curl_socket_t: those that it has open */
    char *server;    /* "smtps://smtp.example.org", for messages */
    bool has_login;
    bool is_leaving;
    const char *verb; /* of the last SMTP command that can fail; or "" */
    GString *reply;   /* the server's last line, its farewell aside */
    char detail[CURL_ERROR_SIZE];
} Session;

/* `protocols` is as in "smtp,smtps". Connects at the first request, and stays connected. */
Session *session_new(const Account *account, const char *protocols);
void session_free(Session *session);

CURLcode session_perform(Session *session);

/* Says what failed and how to mend it: FAULT_CONFIG if waiting will not, else FAULT_TEMPORARY. */
bool session_fault(const Session *session, CURLcode code, GError **error);
