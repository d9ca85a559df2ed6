"""A mail client for tests: reads the judge's messages and writes replies to them."""

import argparse
import email
import email.policy
import email.utils
import html
import sys
from email.message import EmailMessage

STYLES = ["above", "below", "unmarked", "outlook", "html", "attached"]


def load(path: str) -> EmailMessage:
    with open(path, "rb") as file:
        return email.message_from_binary_file(file, policy=email.policy.default)


def plain_text(message: EmailMessage) -> str:
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def as_html(text: str) -> str:
    return "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.splitlines())


def set_body(reply: EmailMessage, original: EmailMessage, text: str, style: str) -> None:
    quote = plain_text(original)
    heading = f"On Mon, 4 Jan 2027 at 09:00, {original['From']} wrote:\n"
    marked = heading + "".join(f"> {line}\n" for line in quote.splitlines())
    if style == "above":
        reply.set_content(f"{text}\n{marked}")
    elif style == "below":
        reply.set_content(f"{marked}\n{text}")
    elif style == "unmarked":
        reply.set_content(f"{text}\n{quote}")
    elif style == "outlook":
        fields = f"From: {original['From']}\nSent: 04 January 2027 09:00\nTo: {original['To']}\n"
        reply.set_content(f"{text}{'_' * 32}\n{fields}Subject: {original['Subject']}\n\n{quote}")
    elif style == "html":
        page = original.get_body(("html",))
        inner = page.get_content() if page else as_html(quote)
        body = f"{as_html(text + heading)}<blockquote type=cite>{inner}</blockquote>"
        reply.set_content(body, subtype="html")
    else:
        reply.set_content(marked)
        reply.add_attachment(text.encode("utf-16"), "application", "octet-stream", filename="o.txt")


def write_reply(original: EmailMessage, text: str, style: str, headers: list[str]) -> bytes:
    reply = EmailMessage(policy=email.policy.SMTP.clone(max_line_length=998))
    fields = {
        "From": original["To"],
        "To": original["From"],
        "Subject": f"Re: {original['Subject']}",
        "In-Reply-To": original["Message-ID"].strip(),
        "Message-ID": email.utils.make_msgid(domain="example.org"),
    }
    fields.update(header.split(":", 1) for header in headers)
    for name, value in fields.items():
        if value:
            reply[name] = str(value).strip()
    set_body(reply, original, text, style)
    return reply.as_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["read", "reply"])
    parser.add_argument("message")
    parser.add_argument("--style", default="above", choices=STYLES)
    parser.add_argument("--header", action="append", default=[], help="'Name:' leaves one out")
    options = parser.parse_args()
    message = load(options.message)
    if options.action == "read":
        print(plain_text(message))
    else:
        text = sys.stdin.read()
        sys.stdout.buffer.write(write_reply(message, text, options.style, options.header))


if __name__ == "__main__":
    main()
