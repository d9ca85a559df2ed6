/* Lets forked workers send through their parent, so that a run has one SMTP connection. */
#pragma once

#include "judge/host.h"
#include "mail/smtp.h"

/* In a worker: `courier_transmit`, done by the parent at the other end of `channel`. */
SmtpResult relay_ask(int channel, const char *to, const char *message, size_t length,
                     GError **error);

/* In the parent: answers until every worker has closed its end, and closes each of `channels`.
 * Negative ones are passed over. */
void relay_serve(Host *host, const int *channels, guint count);
