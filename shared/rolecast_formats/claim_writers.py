"""A corpus's claims as a table, a network and an alias table."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import quoteattr

from rolecast_claims.findings import Actor, ClaimRow
from rolecast_formats.json_lines import json_line
from rolecast_formats.table_writers import csv_pieces

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_COUNTS = ("count", "texts")
_EDGE_FIELDS = ("holder", "roleset", "lemma", "status", "polarity", *_COUNTS, "first_date", "last_date")


def claims_csv(rows: Iterable[ClaimRow]) -> Iterator[bytes]:
    cells = ([" | ".join(cell) if isinstance(cell, tuple) else cell for _, cell in row] for row in rows)
    return csv_pieces(dict.fromkeys(ClaimRow.model_fields, str), cells)


def claims_jsonl(rows: Iterable[ClaimRow]) -> Iterator[bytes]:
    return (json_line(row.model_dump()).encode() for row in rows)


def claims_gexf(actors: Iterable[str], rows: Iterable[ClaimRow]) -> Iterator[bytes]:
    """An edge for each row between two of these actors. `actors` is read to its end before `rows`."""
    declared = (
        _tag("attribute", id=name, title=name, type="integer" if name in _COUNTS else "string")
        for name in _EDGE_FIELDS
    )
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        '<graph defaultedgetype="directed" mode="static">\n'
        f'<attributes class="edge" mode="static">{"".join(declared)}</attributes>\n<nodes>\n'
    ).encode()
    yield from (f"{_tag('node', id=name, label=name)}\n".encode() for name in actors)
    yield b"</nodes>\n<edges>\n"
    for number, row in enumerate(each for each in rows if each.actor_named and each.target_named):
        fields = {name: value for name in _EDGE_FIELDS if (value := getattr(row, name)) is not None}
        values = "".join(_tag("attvalue", **{"for": name}, value=value) for name, value in fields.items())
        # Gephi adds up parallel edges of one kind, and a denial must not join an assertion.
        kind = " ".join(filter(None, (row.lemma, row.status, row.polarity)))
        ends = {"source": row.actor, "target": row.target}
        edge = _tag("edge", id=number, **ends, label=kind, kind=kind, weight=row.count)
        yield f"{edge.removesuffix('/>')}><attvalues>{values}</attvalues></edge>\n".encode()
    yield b"</edges>\n</graph>\n</gexf>\n"


def alias_table(actors: Iterable[Actor]) -> Iterator[bytes]:
    """An actor that is its own only alias is one that a person split off."""
    return csv_pieces({"entity": str, "alias": str}, (row for actor in actors for row in _alias_rows(actor)))


def _alias_rows(actor: Actor) -> list[list[str]]:
    if not any(map(str.isalnum, actor.name)):
        return []
    is_split = {each.reason for each in actor.spellings} == {"split by hand"}
    aliases = [actor.name] if is_split else [each.name for each in actor.spellings if each.name != actor.name]
    # In the table, these marks part one spelling from the next. They count for nothing in a name.
    return [[actor.name, re.sub(r"[,;|@#]", "", alias)] for alias in aliases]


def _tag(name: str, /, **attributes: object) -> str:
    written = (f" {key}={quoteattr(_NOT_XML.sub('', str(value)))}" for key, value in attributes.items())
    return f"<{name}{''.join(written)}/>"
