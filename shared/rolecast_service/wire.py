"""The bodies that the services exchange."""

from typing import Generic, Literal, TypeVar

from rolecast_core.document import Frozen

Item = TypeVar("Item")


class Problem(Frozen):
    """An RFC 9457 problem document. Programs can rely on `code`; `detail` is for people."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    request_id: str | None = None


class Alive(Frozen):
    status: Literal["alive"] = "alive"


class Ready(Frozen):
    status: Literal["ready"] = "ready"


class StageReady(Ready):
    models: dict[str, str]


class Batch(Frozen, Generic[Item]):
    items: tuple[Item, ...]


class Answers(Batch[Item], Generic[Item]):
    models: dict[str, str]


def stage_path(name: str) -> str:
    """It holds the name, so that a URL set for the wrong stage fails instead of mislabelling."""
    return f"/v1/stages/{name}"
