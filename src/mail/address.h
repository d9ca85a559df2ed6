/* The two parts of "Name <address>", without the cost of starting GMime. */
#pragma once

/* The address of "Name <address>" or of a bare one. NULL unless it is plain: one "@", and nothing
 * that a header or an SMTP command would act on. */
char *address_of(const char *mailbox);

/* The name, without its quotes; "" if there is none. */
char *address_name(const char *mailbox);
