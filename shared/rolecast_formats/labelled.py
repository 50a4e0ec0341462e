"""Reads roles back, from our JSON and CoNLL-U and from the files of Universal Propositions."""

from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from rolecast_claims.standalone import WordMention
from rolecast_core.document import (
    CARRIED,
    DEFAULT_LANG,
    Claim,
    Document,
    Flag,
    Lang,
    Record,
    Sentence,
    Source,
    Word,
)
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_core.tree import Tree
from rolecast_formats.conllu_blocks import EMPTY, NO_SENSE, UP_COLUMNS, Block, propbank_role, read_blocks
from rolecast_formats.conllu_reader import block_records, json_note
from rolecast_formats.errors import BrokenRow, EmptyFile, UnreadableFile
from rolecast_formats.json_rows import delimited_values
from rolecast_formats.source import LARGEST_WHOLE_FILE, Line, decode, open_bytes


def read_labelled(
    path: Path, treebank: Path | None = None, lang: Lang = DEFAULT_LANG, encoding: str | None = None
) -> Generator[Document, None, None]:
    """Of CoNLL-U, a document for each sentence. `treebank` has the words of a file that lacks them."""
    with open_bytes(path) as content:
        if content.peek().lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
            yield from _json_documents(decode(content, encoding), path.name)
            return
        blocks = _blocks(decode(content, encoding), path.name)
        unsigned: dict[str, Any] = {"lang": lang, "method": "projection"}
        run = unsigned | {"checked": False}
        flags: list[str] = []
        for block, record in _joined(blocks, treebank, encoding) if treebank else block_records(blocks):
            notes = block.notes
            if "rolecast" in notes:
                run = unsigned | json_note(block, "rolecast")
                flags = [flag for flag in notes.get("flags", "").split() if flag in get_args(Flag)]
            fields = run | record.model_dump(include={*CARRIED, "text", "error"}) | {"flags": flags}
            try:
                sentences = [] if record.error else [_sentence(block, record)]
                named = map(WordMention.model_validate, json_note(block, "claims").get("mentions", ()))
                mentions = [each.located(sentences[0].words, record.text) for each in named]
                yield Document.model_validate(fields | {"sentences": sentences, "mentions": mentions})
            except (ValueError, LookupError, TypeError):
                error = BrokenRow(f"Line {block.line}: the sentence's roles or tree do not fit its words.")
                yield Document(id=record.id, text=record.text, error=error.failure, **unsigned)


def holds_results(path: Path, encoding: str | None = None) -> bool:
    """Whether Rolecast has labelled this file. A pipe, which cannot be read twice, is taken for raw text."""
    if not path.is_file():
        return False
    try:
        with closing(read_labelled(path, encoding=encoding)) as documents:
            first = next(documents)
    except BadInput:
        return False
    return bool(first.models or not first.conllu)


def _json_documents(lines: Iterator[Line], name: str) -> Iterator[Document]:
    value = None
    for value in delimited_values(lines, LARGEST_WHOLE_FILE):
        try:
            document = Document.model_validate_json(value.text)
        except ValidationError:
            document = None
        if not (document and "sentences" in document.model_fields_set):
            raise UnreadableFile(
                f"{name}, line {value.number}: this is not a labelled document. Of our JSON formats, "
                "json, jsonl and full are whole, and read back."
            )
        yield document
    if value is None:
        raise EmptyFile(f"{name} has no documents.")


def _blocks(lines: Iterator[Line], name: str) -> Iterator[Block]:
    block = None
    for position, block in enumerate(read_blocks(lines)):
        if not (position or block.words):
            raise UnreadableFile(f"{name} is not CoNLL-U or JSON. Line {block.line}: {block.fault}.")
        if {"predicate", "roleset"} <= block.notes.keys():
            raise UnreadableFile(
                f"{name} is conllu11, which does not read back. Use conllu, conllup or json."
            )
        yield block
    if block is None:
        raise EmptyFile(f"{name} has no sentences.")


def _joined(blocks: Iterator[Block], treebank: Path, encoding: str | None) -> Iterator[tuple[Block, Record]]:
    """By `sent_id`. A sentence whose words were cut otherwise would get the wrong roles, so it fails."""
    with open_bytes(treebank) as content:
        sentences = block_records(_blocks(decode(content, encoding), treebank.name))
        records = {record.id: (_ids(block), record) for block, record in sentences}
    for block in blocks:
        id_, fault = block.notes.get("sent_id", ""), block.fault
        ids, record = records.get(id_, (None, Record(id=id_, text="")))
        if ids is None:
            fault = f"the treebank has no sentence {id_!r}"
        elif ids != _ids(block):
            fault = "the treebank has other words here; use the release that `source_sent_id` names"
        error = BrokenRow(f"Line {block.line}: {fault}.").failure if fault else record.error
        yield block, record.model_copy(update={"error": error})


def _ids(block: Block) -> list[str]:
    return [row.id for row in block.rows if "." not in row.id]


def _sentence(block: Block, record: Record) -> Sentence:
    unfilled = {"lemma": EMPTY, "upos": EMPTY, "feats": EMPTY, "head": 0, "deprel": EMPTY}
    miscs = [dict(each.partition("=")[::2] for each in row.attributes) for row in block.words]
    words = []
    for id_, (word, misc) in enumerate(zip(record.words or (), miscs, strict=False), start=1):
        own = {"id": id_, "norm": record.text[word.start : word.end], "lang": misc.get("Lang")}
        words.append(Word.model_validate(unfilled | word.model_dump(exclude_none=True) | own))
    tree = Tree(words)
    if sum(len(tree.subtree(at)) for at, word in enumerate(words) if not word.head) != len(words):
        raise ValueError("The heads form a cycle.")
    frames = _up_frames(block, tree) if UP_COLUMNS[0] in block.columns else _misc_frames(miscs, tree)
    claims = tuple(map(Claim.model_validate, json_note(block, "claims").get("claims", ())))
    if not all(1 <= claim.word <= len(words) for claim in claims):
        raise ValueError("A claim is outside the sentence.")
    return Sentence(
        claims=claims,
        start=words[0].start,
        end=words[-1].end,
        english=record.english,
        corrected=block.notes.get("corrected") == "yes",
        words=tuple(words),
        frames=tuple(locate(frame, words, record.text) for frame in frames),
    )


def _up_frames(block: Block, tree: Tree) -> Iterator[SpanFrame]:
    source: Source = "model" if "FORM" in block.columns else "projected"
    for at in range(len(tree.words)):
        roleset, heads, spans = block.propositions[str(at + 1)]
        if roleset != EMPTY:
            extents = _entries(heads if spans == EMPTY else spans, "|")
            arguments = _role_spans(extents, _entries(heads, "|"), tree, source)
            light_verb = next((each.head for each in arguments if each.role == LIGHT_VERB), None)
            evoker = Evoker(predicate=at, light_verb=light_verb, roleset=_roleset(roleset), source=source)
            arguments = tuple(each for each in arguments if each.role != LIGHT_VERB)
            yield SpanFrame(evoker=evoker, arguments=arguments)


def _roleset(written: str) -> str:
    return "" if written == EMPTY or written.endswith(NO_SENSE) else written


def _misc_frames(miscs: list[dict[str, str]], tree: Tree) -> Iterator[SpanFrame]:
    heads: dict[str, list[tuple[str, str]]] = {}
    for word, misc in enumerate(miscs, start=1):
        for predicate, role in _entries(misc.get("Role", EMPTY), ","):
            heads.setdefault(predicate, []).append((role, str(word)))
    for at, misc in enumerate(miscs):
        if "Roleset" in misc:
            evoker = {
                "predicate": at,
                "roleset": _roleset(misc["Roleset"]),
                "light_verb": int(misc["LightVerb"]) - 1 if "LightVerb" in misc else None,
                "divergences": misc["Divergences"].split(",") if "Divergences" in misc else (),
            }
            spans = _entries(misc.get("ArgSpans", EMPTY), ",")
            arguments = _role_spans(spans, heads.get(str(at + 1), []), tree, "model")
            yield SpanFrame(evoker=Evoker.model_validate(evoker), arguments=arguments)


def _entries(cell: str, separator: str) -> list[tuple[str, str]]:
    return [] if cell == EMPTY else [each.rpartition(":")[::2] for each in cell.split(separator)]


def _role_spans(
    spans: list[tuple[str, str]], heads: list[tuple[str, str]], tree: Tree, source: Source
) -> tuple[RoleSpan, ...]:
    found = []
    # Universal Propositions repeats a span that has several heads. It is still one argument.
    for role, extent in dict.fromkeys(spans):
        first, _, last = extent.partition("-")
        span = range(int(first) - 1, int(last or first))
        if not 0 <= span.start < span.stop <= len(tree.words):
            raise ValueError("The span is outside the sentence.")
        stated = (int(head) - 1 for name, head in heads if name == role)
        head = next((at for at in stated if at in span), tree.highest(span))
        role = propbank_role(role)
        found.append(RoleSpan(role=role, start=span.start, end=span.stop, head=head, source=source))
    return tuple(found)
