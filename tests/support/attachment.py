"""Prints the attachment whose name ends in the given way, from the message on standard input."""

import email
import sys


def main() -> int:
    for part in email.message_from_binary_file(sys.stdin.buffer).walk():
        content = part.get_payload(decode=True)
        if part.get_filename("").endswith(sys.argv[1]) and isinstance(content, bytes):
            sys.stdout.buffer.write(content)
            return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
