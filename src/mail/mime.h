/* What reading and writing mail share: starting GMime, and the header that marks our own mail. */
#pragma once

/* Its value is the kind of message. Another host's packets are the one kind worth reading. */
#define MIME_OWN_HEADER "X-Hexpost"
#define MIME_KIND_PACKET "packet"

/* Call before any use of GMime. Only the first call does anything. */
void mime_start(void);
