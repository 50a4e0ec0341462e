"""Downstream services for jobs to deliver to."""

import base64
import json
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = base64.b64encode(b"a signing key for the tests alone").decode()


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict
    body: bytes
    time: float
    status: int

    @property
    def json(self):
        return json.loads(self.body)


class Recorder:
    """Keeps every request. `reply` takes a request's JSON and gives a status, headers and a body."""

    def __init__(self):
        self.url = None
        self.requests = []
        self.reply = lambda message: (200, {}, b"{}")

    @property
    def accepted(self):
        return [request.json for request in self.requests if request.status == 200]

    @property
    def propositions(self):
        return [each for message in self.accepted for each in message.get("propositions", ())]


@contextmanager
def recording(port=0):
    recorder = Recorder()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            came = time.monotonic()
            status, headers, answer = recorder.reply(json.loads(body))
            recorder.requests.append(Received(self.path, dict(self.headers), body, came, status))
            self.send_response(status)
            for name, value in {"Content-Length": len(answer), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        recorder.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield recorder
        finally:
            server.shutdown()
