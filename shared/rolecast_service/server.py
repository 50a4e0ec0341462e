"""Runs apps on their sockets until a signal stops them."""

import asyncio
import logging
import signal
import socket
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import AsyncExitStack
from typing import Any

import uvicorn
from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from rolecast_service.errors import CannotServe

logger = logging.getLogger(__name__)


_GRACE_SECONDS = 20


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotServe(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # Asyncio sets it only on sockets of its own making. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(apps: Mapping[socket.socket, FastAPI], loading: Future[Any] | None = None) -> None:
    """If `loading` fails, the server stops and its error is raised."""
    by_port = {listener.getsockname()[1]: app for listener, app in apps.items()}

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        await by_port[scope["server"][1]](scope, receive, send)

    config = uvicorn.Config(
        dispatch,
        # Uvicorn would turn a lifespan's error into a logged traceback.
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    async def run() -> None:
        async with AsyncExitStack() as lifespans:
            for listener, app in apps.items():
                await lifespans.enter_async_context(app.router.lifespan_context(app))
                host, port = listener.getsockname()[:2]
                address = f"[{host}]" if listener.family == socket.AF_INET6 else host
                logger.info("%s listens on http://%s:%d", app.title, address, port)
            await server.serve(list(apps))

    if threading.current_thread() is threading.main_thread():
        # Uvicorn raises the signal again when it is done, which would skip the end of the lifespans.
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
    if loading:
        loading.add_done_callback(lambda done: stop() if done.exception() else None)
    asyncio.run(run())
    if loading and loading.done():
        loading.result()
