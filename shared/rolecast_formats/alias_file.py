"""Reads the user's alias table: on each row, an entity and other spellings of it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from rolecast_claims.attribution import Attribution, index_aliases, name_key
from rolecast_core.errors import BadInput, TooLarge, first_fault
from rolecast_formats.delimited import find_layout, split_rows
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.header import Cells
from rolecast_formats.opened_file import open_file
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.source import Allowance, Source

Aliases = Mapping[str, Sequence[str]] | str | PathLike[str]
"""Each entity with its other spellings, or the path of such a table."""

MOST_ALIAS_BYTES = 5_000_000

_ENTITY_HEADINGS = ("entity", "entite", "canonical", "name", "nom")
_PLATFORMS = "twitter|x|bluesky|mastodon|instagram|facebook|tiktok|youtube"
_ALIAS_HEADING = re.compile(
    r"(?:(?:alias(?:es)?|spelling|variante?|hashtag|handle|pseudo|screenname|username|compte|account|sigle|acronyme?"
    rf"|surnom|nickname|synonyme?|{_PLATFORMS})s?){{1,2}}\d*"
)
# "#Verts @EELV" is two spellings, and "Les Verts" is one.
_BETWEEN_SPELLINGS = re.compile(r"[,;|\t\n]|\s(?=[@#])")
_SHAPE = "Each row has an entity, then its other spellings; or a header names the columns entity and alias."


class BadAliasTable(BadInput, code="bad-alias-table"):
    """The alias table cannot be used, for the reason that the detail gives."""


class _Header(NamedTuple):
    entity: int = 0
    ignored: frozenset[int] = frozenset()
    """Columns of other facts, such as a party. A handle or a hashtag in one still counts."""
    is_certain: bool = False
    """It names both kinds of column, as no row of aliases would."""


def attribution_of(
    author_field: str | None, aliases: Aliases | None, encoding: str | None = None
) -> Attribution:
    table = read_aliases(Path(aliases), encoding=encoding) if isinstance(aliases, str | PathLike) else aliases
    try:
        return Attribution.model_validate({"author_field": author_field, "aliases": table or {}})
    except ValidationError as error:
        raise BadAliasTable(first_fault(error)) from None


def read_aliases(source: Source, name: str = "", encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    """From CSV, TSV or xlsx. An entity may take several rows, and a cell several spellings."""
    header, has_begun = _Header(), False
    entities: dict[str, str] = {}
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    for line, cells in _rows(source, name, encoding):
        if (found := _header(cells)) and (found.is_certain or not has_begun):
            header = found
            continue
        has_begun = has_begun or sum(map(bool, cells)) > 1
        entity = " ".join("".join(cells[header.entity : header.entity + 1]).split())
        if not name_key(entity):
            raise BadAliasTable(f"Line {line} of the alias table names no entity. {_SHAPE}")
        spellings = aliases[entities.setdefault(name_key(entity), entity)]
        for at, cell in enumerate(cells):
            if at != header.entity and (at not in header.ignored or re.match(r"\s*[@#]\w", cell)):
                spellings += [each.strip() for each in _BETWEEN_SPELLINGS.split(cell) if name_key(each)]
    table = {entity: tuple(dict.fromkeys(each)) for entity, each in aliases.items() if each}
    if not table:
        raise BadAliasTable(f"The alias table has no alias. {_SHAPE}")
    try:
        index_aliases(table)
    except ValueError as error:
        raise BadAliasTable(f"In the alias table, {error} {_SHAPE}") from error
    return table


def _rows(source: Source, name: str, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    try:
        options = ReadOptions(encoding=encoding)
        with open_file(source, name, options, Allowance(MOST_ALIAS_BYTES)) as opened:
            sheets = (rows for title, rows in opened.sheets.items() if title not in opened.hidden_sheets)
            rows: Iterable[Cells] = next(sheets, ())
            if layout := find_layout(opened.head, options):
                rows = split_rows(opened.lines, layout.dialect)
            for line, cells, _, fault in rows:
                if cells and cells[0].lstrip().startswith(("{", "[")):
                    raise BadAliasTable(f"The alias table looks like JSON. Save it as CSV or xlsx. {_SHAPE}")
                if fault:
                    raise UnreadableFile(f"Line {line}: {fault}.")
                # Rows of uneven length can hide the separator from the reader.
                yield line, re.split(r"[,;|\t]", cells[0]) if len(cells) == 1 else cells
    except TooLarge as error:
        raise TooLarge(
            f"The alias table is over the limit of {MOST_ALIAS_BYTES:,} bytes, once unpacked."
        ) from error
    except UnreadableFile as error:
        raise BadAliasTable(f"The alias table cannot be read. {error}") from error


def _header(cells: list[str]) -> _Header | None:
    headings = [name_key(cell) for cell in cells]
    marked = {name_key(cell) for cell in cells if cell.lstrip().startswith(("@", "#"))}
    if marked - {"handle", "hashtag", ""}:
        return None
    spellings = {at for at, heading in enumerate(headings) if _ALIAS_HEADING.fullmatch(heading)}
    names = [headings.index(heading) for heading in _ENTITY_HEADINGS if heading in headings]
    others = [at for at, heading in enumerate(headings) if heading and at not in (*spellings, *names)]
    if not (names or spellings) or sum(map(bool, headings)) < 2 or not (names or others):
        return None
    return _Header((names or others)[0], frozenset(others if spellings else ()), bool(names and spellings))
