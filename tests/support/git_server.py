"""Serves the bare repositories in a folder over HTTP on loopback, through git's own backend.

Usage: git_server.py FOLDER PORT_FILE [CERTIFICATE KEY]. With the last two it speaks HTTPS. Pushing
takes the login host:sesame. Nothing under /silent/ is ever answered.
"""

import base64
import os
import ssl
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

LOGIN = "Basic " + base64.b64encode(b"host:sesame").decode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", "0")))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return body

    def answer(self, status: int, headers: list[str], body: bytes) -> None:
        self.send_response(status)
        for header in headers:
            self.send_header(*header.split(": ", 1))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def run_backend(self, body: bytes) -> None:
        path, _, query = self.path.partition("?")
        environment = os.environ | {
            "GIT_PROJECT_ROOT": sys.argv[1],
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "host",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        output = subprocess.run(
            ["git", "http-backend"], input=body, env=environment, capture_output=True, check=False
        ).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        headers = head.decode().split("\r\n")
        status = next((int(line[8:11]) for line in headers if line.startswith("Status: ")), 200)
        self.answer(status, headers, content)

    def do_GET(self) -> None:
        body = self.read_body()
        if self.path.startswith("/silent/"):
            time.sleep(60)
        elif "git-receive-pack" in self.path and self.headers.get("Authorization") != LOGIN:
            self.answer(401, ['WWW-Authenticate: Basic realm="games"'], b"")
        else:
            self.run_backend(body)

    do_POST = do_GET


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    if sys.argv[3:]:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*sys.argv[3:5])
        server.socket = context.wrap_socket(server.socket, server_side=True)
    Path(sys.argv[2]).write_text(f"{server.server_port}\n", encoding="ascii")
    server.serve_forever()


if __name__ == "__main__":
    main()
