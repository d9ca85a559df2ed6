/* What reading and writing mail share: starting GMime, and the marks of our own mail. */
#pragma once

/* Its value is the kind of message. Another host's packets are the one kind worth reading. */
#define MIME_OWN_HEADER "X-Hexpost"
#define MIME_KIND_PACKET "packet"

/* Around every body, plain or HTML, so that a quote of it can be cut out even when unmarked. */
#define LETTER_FIRST_LINE "== hexpost: type your reply above this line =="
#define LETTER_LAST_LINE "== hexpost: end of message =="

/* Call before any use of GMime. Only the first call does anything. */
void mime_start(void);
