/* An HTML body as the lines that its sender saw. The only user of libxml2. */
#pragma once

/* `html` is valid UTF-8. Quoted blocks get ">" before each line, as in plain text. NULL for markup
 * too tangled for any mail client to have written, which would be slow to parse. */
char *html_text(const char *html);
