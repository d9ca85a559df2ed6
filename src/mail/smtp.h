/* Sends messages over one SMTP connection. */
#pragma once

#include "mail/account.h"

typedef enum {
    SMTP_SENT,
    SMTP_DEFERRED, /* this message should be tried again later */
    SMTP_REFUSED,  /* this message will never be taken */
    SMTP_BUSY,     /* the server takes no mail from us for now, as over a quota */
    SMTP_DOWN,     /* no connection, no login or no leave to send: nothing to do with the message */
} SmtpResult;

typedef struct Smtp Smtp;

Smtp *smtp_new(const Account *account);
void smtp_free(Smtp *smtp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Smtp, smtp_free)

/* `message` has CRLF line ends. Sets `error` unless it was sent. */
SmtpResult smtp_send(Smtp *smtp, const char *from, const char *to, const char *message,
                     size_t length, GError **error);

/* Connects and logs in, and sends nothing. */
bool smtp_probe(Smtp *smtp, GError **error);

/* What a server's failing `reply` to the command `verb` means. */
SmtpResult smtp_classify(const char *verb, const char *reply);
