"""What passes between the coordinator and whoever labels a chunk."""

from collections.abc import Sequence
from typing import Protocol

from rolecast_core.document import Document, Frozen, Options, Record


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


class Results(Frozen):
    documents: tuple[Document, ...]
    """One for each record of the lease, in order."""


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

    def renew(self, ticket: Ticket) -> None: ...

    def finish(self, ticket: Ticket, documents: Sequence[Document]) -> None:
        """Raises ResultsRefused if the results themselves are at fault."""

    def release(self, ticket: Ticket, setback: Setback) -> None: ...
