import asyncio
import inspect

import pytest

from rolecast.client import AsyncClient, Client


class Awaited:
    """Lets one test drive the asynchronous client as it drives the other, on a real event loop."""

    def __init__(self, client, runner):
        self._client, self._runner = client, runner

    def __getattr__(self, name):
        async def finish(called):
            return [item async for item in called] if inspect.isasyncgen(called) else await called

        return lambda *args, **options: self._runner.run(
            finish(getattr(self._client, name)(*args, **options))
        )


@pytest.fixture(params=["sync", "async"])
def connect(request):
    clients = []

    def make(*args, **options):
        is_sync = request.param == "sync"
        clients.append(
            Client(*args, **options) if is_sync else Awaited(AsyncClient(*args, **options), runner)
        )
        return clients[-1]

    with asyncio.Runner() as runner:
        yield make
        for client in clients:
            client.close()
