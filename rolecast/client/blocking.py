"""The synchronous client: the same calls, run to their end on a session that blocks."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar, cast

import httpx

from rolecast.client.calls import Calls
from rolecast.client.session import DEFAULT_RETRIES, DEFAULT_TIMEOUT_SECONDS, Session

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def _finish(awaitable: Awaitable[Result]) -> Result:
    """With no event loop of its own, it also works inside one, as in Jupyter."""
    try:
        next(awaitable.__await__())
    except StopIteration as end:
        return cast(Result, end.value)
    raise RuntimeError("A call of the blocking client awaited something other than its session.")


def _blocking(
    call: Callable[Concatenate[Calls, Parameters], Awaitable[Result]],
) -> Callable[Concatenate["Client", Parameters], Result]:
    @wraps(call)
    def method(client: "Client", /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return _finish(call(client._calls, *args, **kwargs))

    return method


def _iterating(
    call: Callable[Concatenate[Calls, Parameters], AsyncGenerator[Result, None]],
) -> Callable[Concatenate["Client", Parameters], Iterator[Result]]:
    @wraps(call)
    def method(client: "Client", /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Iterator[Result]:
        items = call(client._calls, *args, **kwargs)
        try:
            while True:
                yield _finish(anext(items))
        except StopAsyncIteration:
            return
        finally:
            _finish(items.aclose())

    return method


class Client:
    """`url` and `api_key` default to ROLECAST_URL and ROLECAST_API_KEY. `timeout` bounds each silence."""

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        retries: int = DEFAULT_RETRIES,
        timeout: float | None = DEFAULT_TIMEOUT_SECONDS,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._calls = Calls(Session(url, api_key, retries, timeout, transport, blocks=True))

    label = _blocking(Calls.label)
    label_as = _blocking(Calls.label_as)
    explain = _blocking(Calls.explain)
    submit = _blocking(Calls.submit)
    job = _blocking(Calls.job)
    jobs = _iterating(Calls.jobs)
    wait = _blocking(Calls.wait)
    results = _iterating(Calls.results)
    propositions = _iterating(Calls.propositions)
    export = _iterating(Calls.export)
    download = _blocking(Calls.download)
    claims = _iterating(Calls.claims)
    export_claims = _iterating(Calls.export_claims)
    answers = _iterating(Calls.answers)
    failures = _iterating(Calls.failures)
    retry = _blocking(Calls.retry)
    relabel = _blocking(Calls.relabel)
    cancel = _blocking(Calls.cancel)
    delete = _blocking(Calls.delete)
    close = _blocking(Calls.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
