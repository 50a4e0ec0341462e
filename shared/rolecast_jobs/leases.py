"""What passes between the coordinator and whoever labels a chunk."""

import zlib
from collections.abc import Sequence
from importlib.metadata import version
from typing import Protocol

from pydantic import ConfigDict

from rolecast_core.document import Document, Frozen, Options, Record
from rolecast_pipeline.pipeline import cited

RELEASE = version("rolecast")
"""A gateway takes only the workers of its own release, whose results it need not check."""


class Ticket(Frozen):
    """Names a chunk. It is all that the queue carries."""

    job: str
    chunk: int


class Lease(Frozen):
    options: Options
    records: tuple[Record, ...]
    on_trial: bool
    seconds: float
    """It lapses unless it is renewed within this time."""
    request_id: str
    """Of the request that submitted the job, for the logs of every service to carry."""


class ChunkResults(Frozen):
    """Packed by whoever labelled them, so that the gateway stores them without reading them."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    documents: tuple[tuple[bytes, bool], ...]
    """For each record of the lease, in order: its document, and whether it failed."""
    models: dict[str, str]

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "ChunkResults":
        packed = ((zlib.compress(each.model_dump_json().encode(), 3), bool(each.error)) for each in documents)
        return cls(documents=tuple(packed), models=cited(each.models for each in documents))


def unpacked(document: bytes) -> Document:
    return Document.model_validate_json(zlib.decompress(document))


class Setback(Frozen):
    """Why a chunk comes back unfinished."""

    reason: str | None = None
    crashed: bool = False
    """Whether something died or hung on it, in which case its documents may be the cause."""


class ChunkSource(Protocol):
    """Each call may be repeated, and raises StoreUnavailable when it should be."""

    def claim(self, ticket: Ticket) -> Lease | None:
        """None if the chunk is finished, cancelled, in other hands, or must wait for a trial."""

    def begin(self, ticket: Ticket) -> bool:
        """Says that the documents are about to reach the stages. False if the lease has lapsed."""

    def renew(self, ticket: Ticket, awaited: str | None = None) -> None:
        """`awaited` names a stage that is slow to answer."""

    def finish(self, ticket: Ticket, results: ChunkResults) -> None:
        """Raises ResultsRefused if the results themselves are at fault."""

    def release(self, ticket: Ticket, setback: Setback) -> None: ...
