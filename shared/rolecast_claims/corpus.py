"""A corpus's claims, counted by DuckDB in a file, so that their number is not bound by memory."""

import glob
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, get_args

from rolecast_claims.actors import merge_names
from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.findings import (
    Actor,
    Amendment,
    ClaimFilters,
    ClaimRow,
    Evidence,
    Overview,
    Part,
    Period,
    Tie,
)
from rolecast_claims.statements import rows_of
from rolecast_core.document import Document
from rolecast_core.errors import BadInput

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_SETTINGS: dict[str, Any] = {
    "memory_limit": "512MB",
    "threads": 2,
    "preserve_insertion_order": False,
    "autoinstall_known_extensions": False,
}
_TABLES = ("texts", "names", "statements")
_BATCH = 2000
_CLAIMS_AT_ONCE = 200_000
_TIES = 60
_KEY = "holder, actor, roleset, lemma, target, status, polarity"
_ROW = f"""{_KEY}, count(*) AS count, count(DISTINCT wording) AS texts, min(date) AS first_date,
    max(date) AS last_date, bool_and(actor_named) AS actor_named, bool_and(target_named) AS target_named,
    min(position) AS first, max(position) AS last"""
_COMMONEST = f"ORDER BY count DESC, {_KEY}"


class UnknownColumn(BadInput, code="unknown-column"):
    """A filter names a column that the corpus lacks."""


@contextmanager
def open_corpus(file: Path, attribution: Attribution) -> Iterator["Corpus"]:
    import duckdb  # It takes a while, and most commands count nothing.

    with duckdb.connect(file, config=_SETTINGS) as database:
        with suppress(duckdb.InvalidInputException):  # In Jupyter without ipywidgets, it is off for good.
            database.execute("SET enable_progress_bar = false")
        if not database.execute("FROM duckdb_views() WHERE view_name = 'claims'").fetchall():
            database.execute(f"BEGIN; {Path(__file__).with_suffix('.sql').read_text('utf-8')} COMMIT")
        yield Corpus(database, file.parent, attribution)


@contextmanager
def counted(documents: Iterable[Document], attribution: Attribution) -> Iterator["Corpus"]:
    """In the temporary folder, for as long as the block lasts."""
    with (
        TemporaryDirectory(prefix="rolecast-") as folder,
        open_corpus(Path(folder, "claims.duckdb"), attribution) as corpus,
    ):
        corpus.add((position, "", document) for position, document in enumerate(documents))
        corpus.settle()
        yield corpus


class Corpus:
    def __init__(self, database: "DuckDBPyConnection", scratch: Path, attribution: Attribution) -> None:
        self.database, self._scratch, self._attribution = database, scratch, attribution

    def add(self, documents: Iterable[tuple[int, str, Document]]) -> None:
        """Each with its position, and with a subject that the copies of a text share."""
        found = (
            ({"position": at, "subject": subject}, rows_of(document, self._attribution))
            for at, subject, document in documents
        )
        while batch := list(islice(found, _BATCH)):
            for table in _TABLES:
                self._insert(table, (row | place for place, rows in batch for row in rows[table]))

    def remove(self, positions: list[int]) -> None:
        for table in _TABLES:
            query = f"DELETE FROM {table} WHERE position IN (SELECT unnest(?::JSON::BIGINT[]))"
            self.database.execute(query, [json.dumps(positions)])

    def settle(self, chosen: Mapping[str, str] | None = None, amendments: Iterable[Amendment] = ()) -> None:
        """Merges the names, under a person's decisions. It comes after `add` and before any count."""
        self.database.execute("DELETE FROM amendments; DELETE FROM actors")
        self._insert("amendments", (each.model_dump() for each in amendments))
        spellings = merge_names(self._fetch("FROM spellings"), self._attribution, chosen or {})
        self._insert("actors", (each._asdict() | {"key": name_key(each.name)} for each in spellings))

    def rows(self, filters: ClaimFilters) -> Iterator[ClaimRow]:
        """The commonest first."""
        self._select(filters)
        return self._rows("")

    def overview(self, filters: ClaimFilters, offset: int, limit: int) -> Overview:
        self._select(filters)
        tallies = f"SELECT {_KEY}, count(*) AS count FROM chosen GROUP BY ALL"
        self.database.execute(f"CREATE OR REPLACE TEMP TABLE tallies AS {tallies}")
        [(row_count, count)] = self._fetch("SELECT count(*), coalesce(sum(count), 0) FROM tallies")
        dates = "SELECT count(DISTINCT date[:10]), count(DISTINCT date[:7]), min(length(date)) FROM chosen"
        [(days, months, coarsest)] = self._fetch(dates)
        # A date with no day would make a period that holds other periods.
        width = min(10 if days <= 62 and months <= 3 else 7 if months <= 72 else 4, coarsest or 10)
        acts = """SELECT actor AS source, target, status, polarity FROM chosen
            WHERE actor_named AND target_named"""
        talk = """SELECT holder AS source, actor AS target, status, polarity FROM chosen
            WHERE holder_named AND actor_named
            UNION ALL SELECT holder, target, status, polarity FROM chosen
            WHERE holder_named AND target_named AND target IS DISTINCT FROM actor"""
        timeline = f"""SELECT date[:{width}] AS period, status, polarity, count(*) AS count FROM chosen
            WHERE date NOTNULL GROUP BY ALL ORDER BY ALL"""
        return Overview(
            rows=tuple(self._rows(f"LIMIT {limit:d} OFFSET {offset:d}")),
            row_count=row_count,
            count=count,
            acts=self._strongest(acts),
            talk=self._strongest(talk),
            timeline=tuple(map(Period.model_validate, self._query(timeline))),
            columns=tuple(self.columns()),
        )

    def evidence(self, filters: ClaimFilters, offset: int, limit: int) -> list[Evidence]:
        where, values = self._where(filters)
        order = "ORDER BY position, start, actor, target"
        page = f"""SELECT * EXCLUDE (text, columns) FROM claims WHERE {where} {order}
            LIMIT {limit:d} OFFSET {offset:d}"""
        query = f"SELECT page.*, text FROM ({page}) page JOIN texts USING (position) {order}"
        return [Evidence.model_validate(row) for row in self._query(query, values)]

    def everything(self, filters: ClaimFilters) -> Iterator[dict[str, Any]]:
        """Each statement with its text, for a report that counts them itself."""
        where, values = self._where(filters)
        return self._query(f"FROM claims WHERE {where} ORDER BY position, start, actor, target", values)

    def count(self, filters: ClaimFilters) -> int:
        where, values = self._where(filters)
        return int(next(self._query(f"SELECT count(*) AS n FROM claims WHERE {where}", values))["n"])

    def actors(self, search: str = "", limit: int = 2**31) -> Iterator[Actor]:
        """The most often named first, among those that have these letters in a spelling."""
        query = f"""SELECT actor AS name, sum(mentions) AS mentions, list(
                {{name: actors.name, reason: reason, mentions: mentions}} ORDER BY mentions DESC, actors.name
            ) AS spellings
            FROM actors GROUP BY actor HAVING bool_or(contains(key, ?)) ORDER BY 2 DESC, 1 LIMIT {limit:d}"""
        return map(Actor.model_validate, self._query(query, [name_key(search)]))

    def tied_actors(self, filters: ClaimFilters) -> list[str]:
        """Those who act on a named target, and those targets."""
        where, values = self._where(filters)
        query = f"""SELECT DISTINCT unnest([actor, target]) FROM claims
            WHERE actor_named AND target_named AND {where}"""
        return sorted(name for (name,) in self._fetch(query, values))

    def columns(self) -> list[str]:
        query = "SELECT DISTINCT unnest(map_keys(columns)) FROM texts ORDER BY 1"
        return [name for (name,) in self._fetch(query)]

    def _select(self, filters: ClaimFilters) -> None:
        where, values = self._where(filters)
        columns = f"{_KEY}, holder_named, actor_named, target_named, position, date, wording"
        self.database.execute(
            f"CREATE OR REPLACE TEMP TABLE chosen AS SELECT {columns} FROM claims WHERE {where}", values
        )

    def _strongest(self, ties: str) -> tuple[Tie, ...]:
        query = f"""SELECT *, count(*) AS count FROM ({ties}) WHERE source != target
            GROUP BY ALL ORDER BY count DESC, 1, 2, 3, 4 LIMIT {_TIES}"""
        return tuple(map(Tie.model_validate, self._query(query)))

    def _rows(self, page: str) -> Iterator[ClaimRow]:
        # A list of examples for each row would not spill to disk, so they are the first and the last.
        source = "chosen"
        if page:
            # Only the rows on the page need their distinct texts and their dates.
            same = " AND ".join(f"c.{name} IS NOT DISTINCT FROM p.{name}" for name in _KEY.split(", "))
            source = f"chosen c SEMI JOIN (FROM tallies {_COMMONEST} {page}) p ON {same}"
        # Nor would the dates, so the rows are counted a share at a time.
        [(size,)] = self._fetch("SELECT count(*) FROM chosen")
        shares = 1 if page else size // _CLAIMS_AT_ONCE + 1
        for share in range(shares):
            filling = "INSERT INTO counted" if share else "CREATE OR REPLACE TEMP TABLE counted AS"
            rows = f"SELECT {_ROW} FROM {source} WHERE hash({_KEY}) % {shares} = {share} GROUP BY {_KEY}"
            self.database.execute(f"""{filling} SELECT rows.*, [one.id, other.id][:if(first = last, 1, 2)]
                AS examples FROM ({rows}) rows
                JOIN texts one ON one.position = first JOIN texts other ON other.position = last""")
        return map(ClaimRow.model_validate, self._query(f"FROM counted {_COMMONEST}"))

    def _where(self, filters: ClaimFilters) -> tuple[str, list[str]]:
        conditions = [f"{field} ISNULL" for field in filters.without]
        values: list[str] = []

        def require(condition: str, value: str | None) -> None:
            if value is not None:
                values.append(value)
                conditions.append(condition.replace("?", f"${len(values)}"))

        for part in get_args(Part):
            require(f"{part} = ?", self._actor(getattr(filters, part)))
        for name in filters.about:
            require("? IN (actor, target)", self._actor(name))
        require("? IN (lemma, split_part(lemma, ' ', 1), roleset)", filters.act)
        for field in ("lemma", "roleset", "status", "polarity"):
            require(f"{field} = ?", getattr(filters, field))
        require("date >= ?", filters.since)
        require("date[:length(?)] <= ?", filters.until)
        for column, _, value in (each.partition("=") for each in filters.where):
            if column not in (known := self.columns()):
                raise UnknownColumn(
                    f"The input has no column named {column!r}. It has: {', '.join(known) or 'none'}."
                )
            values.append(column)
            require(f"columns[${len(values)}] = ?", value)
        conditions += ["(actor_named OR target_named)"] * filters.named
        return " AND ".join(["true", *conditions]), values

    def _actor(self, name: str | None) -> str | None:
        """A value of the table stands for itself, and any other spelling for its actor."""
        if name is None:
            return None
        query = """SELECT actor FROM actors WHERE key = $1 AND (name = $2 OR NOT EXISTS (
            FROM statements WHERE $2 IN (holder, actor, target))) AND $2 NOT IN (SELECT actor FROM actors)"""
        return str(next(self._query(query, [name_key(name), name]), {"actor": name})["actor"])

    def _fetch(self, query: str, values: list[str] | None = None) -> list[tuple[Any, ...]]:
        return self.database.execute(query, values).fetchall()

    def _query(self, query: str, values: list[str] | None = None) -> Iterator[dict[str, Any]]:
        """To be read to its end before the next one."""
        result = self.database.execute(query, values)
        names = [column[0] for column in result.description]
        while rows := result.fetchmany(_BATCH):
            yield from (dict(zip(names, row, strict=True)) for row in rows)

    def _insert(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        """Through a file, which DuckDB reads a hundred times faster than it binds parameters."""
        file = self._scratch / "claims.rows"
        columns = ", ".join(f"\"{name}\": '{kind}'" for name, kind, *_ in self._fetch(f"DESCRIBE {table}"))
        try:
            with file.open("w", encoding="utf-8", errors="replace") as lines:
                lines.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            read = f"read_json(?, format = 'newline_delimited', columns = {{{columns}}})"
            self.database.execute(f"INSERT INTO {table} FROM {read}", [glob.escape(str(file))])
        finally:
            file.unlink(missing_ok=True)
