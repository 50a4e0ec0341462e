"""What people decided about a job's actors and claims. Nothing is overwritten: the last word counts."""

from pathlib import Path

from pydantic import Field

from rolecast_claims.attribution import name_key
from rolecast_claims.findings import Amendment, Name
from rolecast_core.document import Frozen
from rolecast_jobs.sqlite_files import Schema

DECISIONS_FILE = "claim-decisions.sqlite"

_VERSION_1 = (
    """CREATE TABLE decisions (
        number INTEGER PRIMARY KEY, saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, kind TEXT NOT NULL,
        key TEXT NOT NULL, decision TEXT NOT NULL
    )""",
)
_SCHEMA = Schema("A decision on a claim", (_VERSION_1,))


class Merge(Frozen):
    """Gives a name to an actor. Given to itself, it is split off."""

    name: Name = Field(pattern=r"\S")
    actor: Name | None = Field(pattern=r"\S", description="Null undoes the decision.")


class Decisions:
    def __init__(self, job_folder: Path) -> None:
        self._file = job_folder / DECISIONS_FILE

    def merge(self, merge: Merge) -> None:
        self._save("merge", name_key(merge.name) or merge.name, merge)

    def amend(self, subject: str, amendment: Amendment) -> None:
        key = f"{subject} {amendment.start} {amendment.part} {amendment.found!r}"
        self._save("amendment", key, amendment)

    def version(self) -> int:
        return int(_SCHEMA.rows(self._file, "SELECT count(*) FROM decisions")[0][0])

    def merges(self) -> dict[str, str]:
        merges = map(Merge.model_validate_json, self._last("merge"))
        return {each.name: each.actor for each in merges if each.actor}

    def amendments(self) -> list[Amendment]:
        amendments = map(Amendment.model_validate_json, self._last("amendment"))
        return [each for each in amendments if each.name != each.found]

    def _save(self, kind: str, key: str, decision: Frozen) -> None:
        with _SCHEMA.transaction(self._file, write=True) as database:
            row = (kind, key, decision.model_dump_json())
            database.execute("INSERT INTO decisions (kind, key, decision) VALUES (?, ?, ?)", row)

    def _last(self, kind: str) -> list[str]:
        query = "SELECT decision, max(number) FROM decisions WHERE kind = ? GROUP BY key ORDER BY 2"
        return [decision for decision, _ in _SCHEMA.rows(self._file, query, kind)]
