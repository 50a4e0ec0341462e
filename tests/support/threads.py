"""Apps served from a thread of the test's own process."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from support.processes import wait_until


@contextmanager
def serving(app, host="127.0.0.1", port=0):
    """Gives the app's URL."""
    listener = socket.create_server((host, port))
    server = uvicorn.Server(
        uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5)
    )
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        wait_until(lambda: server.started, "the server to start")
        yield f"http://{host}:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()
