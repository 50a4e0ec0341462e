"""Claims in each of their formats. `html` is the page's own view in one file, with its data."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from rolecast_claims.corpus import Corpus
from rolecast_claims.findings import ClaimFilters, ClaimsFormat
from rolecast_core.errors import TooLarge
from rolecast_explanation.html import STYLES
from rolecast_formats.claim_writers import alias_table, claims_csv, claims_gexf, claims_jsonl

MOST_IN_REPORT = 400_000
"""Claims. A browser holds them all."""

_STATIC = Path(__file__).parents[1] / "page" / "static"
_IMPORT = re.compile(r'(?<=from ")\.[\w./]+(?=";)|(?<=import\(")\.[\w./]+(?="\))')
_TEXT_FIELDS = ("position", "id", "date", "wording", "text", "columns")
_OPENING = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src data: 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
<script type="importmap">{imports}</script>
<script type="module">import "claims/report.js";</script>
<main><h1>{title}</h1><noscript>This report needs JavaScript.</noscript></main>
<script type="application/json" id="claims">"""


def export(corpus: Corpus, filters: ClaimFilters, format: ClaimsFormat, name: str) -> Iterator[bytes]:
    match format:
        case "csv":
            return claims_csv(corpus.rows(filters))
        case "jsonl":
            return claims_jsonl(corpus.rows(filters))
        case "gexf":
            return claims_gexf(corpus.tied_actors(filters), corpus.rows(filters))
        case "aliases":
            return alias_table(corpus.actors())
    if (count := corpus.count(filters)) > MOST_IN_REPORT:
        raise TooLarge(
            f"An HTML report holds at most {MOST_IN_REPORT:,} claims, and there are {count:,}. "
            "Filter them, as with --named or --since, or choose csv."
        )
    return (piece.encode(errors="replace") for piece in _report(corpus, filters, name))


def _report(corpus: Corpus, filters: ClaimFilters, name: str) -> Iterator[str]:
    sheets = (STYLES / "theme.css", _STATIC / "controls.css", _STATIC / "claims.css")
    styles = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    imports = _json({"imports": dict(_modules("claims/report.js", set()))})
    yield _OPENING.format(title=escape(f"Claims in {name}"), styles=styles, imports=imports)
    actors = [each.model_dump() for each in corpus.actors()]
    yield f'{{"only":{_json(filters.model_dump(exclude_defaults=True))},"actors":{_json(actors)},"texts":['
    for number, (_, group) in enumerate(groupby(corpus.everything(filters), lambda row: row["position"])):
        rows = list(group)
        unused = (*_TEXT_FIELDS, "found")
        claims = [{field: value for field, value in row.items() if field not in unused} for row in rows]
        text = {field: rows[0][field] for field in _TEXT_FIELDS}
        yield "," * bool(number) + _json(text | {"claims": claims})
    yield "]}</script>\n</html>\n"


def _modules(name: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """A script and all that it imports, each as a data URL. Those can import by a bare name only."""
    seen.add(name)
    imported = []

    def bare(found: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[0])))
        return imported[-1]

    source = _IMPORT.sub(bare, (_STATIC / name).read_text(encoding="utf-8"))
    yield name, f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    for each in imported:
        if each not in seen:
            yield from _modules(each, seen)


def _json(value: object) -> str:
    """No text can close the script that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
