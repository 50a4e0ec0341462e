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
    Record,
    Sentence,
    Source,
    TextLang,
    Word,
)
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_core.tree import Tree
from rolecast_formats.conllu_blocks import EMPTY, ID, NO_SENSE, UP_COLUMNS, attributes, propbank_role
from rolecast_formats.conllu_reader import ReadBlock, block_records, json_note, read_blocks
from rolecast_formats.errors import BrokenRow, EmptyFile, UnreadableFile
from rolecast_formats.json_rows import delimited_values
from rolecast_formats.source import LARGEST_WHOLE_FILE, Line, decode, open_bytes


def read_labelled(
    path: Path, treebank: Path | None = None, lang: TextLang = DEFAULT_LANG, encoding: str | None = None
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
        for read, record in _joined(blocks, treebank, encoding) if treebank else block_records(blocks):
            notes = read.block.notes
            if "rolecast" in notes:
                run = unsigned | json_note(notes, "rolecast")
                flags = [flag for flag in notes.get("flags", "").split() if flag in get_args(Flag)]
            fields = run | record.model_dump(include={*CARRIED, "text", "error"}) | {"flags": flags}
            try:
                sentences = [] if record.error else [_sentence(read, record)]
                named = map(WordMention.model_validate, json_note(notes, "claims").get("mentions", ()))
                mentions = [each.located(sentences[0].words, record.text) for each in named]
                yield Document.model_validate(fields | {"sentences": sentences, "mentions": mentions})
            except (ValueError, LookupError, TypeError):
                error = BrokenRow(f"Line {read.line}: the sentence's roles or tree do not fit its words.")
                yield Document(
                    id=record.id, text=record.text, lang=lang, method="projection", error=error.failure
                )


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


def _blocks(lines: Iterator[Line], name: str) -> Iterator[ReadBlock]:
    read = None
    for position, read in enumerate(read_blocks(lines)):
        if not (position or read.block.words):
            raise UnreadableFile(f"{name} is not CoNLL-U or JSON. Line {read.line}: {read.fault}.")
        if {"predicate", "roleset"} <= read.block.notes.keys():
            raise UnreadableFile(
                f"{name} is conllu11, which does not read back. Use conllu, conllup or json."
            )
        yield read
    if read is None:
        raise EmptyFile(f"{name} has no sentences.")


def _joined(
    blocks: Iterator[ReadBlock], treebank: Path, encoding: str | None
) -> Iterator[tuple[ReadBlock, Record]]:
    """By `sent_id`. A sentence whose words were cut otherwise would get the wrong roles, so it fails."""
    with open_bytes(treebank) as content:
        sentences = _blocks(decode(content, encoding), treebank.name)
        records = {record.id: (read.block, record) for read, record in block_records(sentences)}
    for read in blocks:
        id_ = read.block.notes.get("sent_id", "")
        block, record = records.get(id_, (None, Record(id=id_, text="")))
        fault = read.fault
        if block is None:
            fault = f"the treebank has no sentence {id_!r}"
        elif _ids(read.block.rows) != _ids(block.rows):
            fault = "the treebank has other words here; use the release that `source_sent_id` names"
        error = BrokenRow(f"Line {read.line}: {fault}.").failure if fault else record.error
        yield read, record.model_copy(update={"error": error})


def _ids(rows: list[list[str]]) -> list[str]:
    return [row[ID] for row in rows if "." not in row[ID]]


def _sentence(read: ReadBlock, record: Record) -> Sentence:
    unfilled = {"lemma": EMPTY, "upos": EMPTY, "feats": EMPTY, "head": 0, "deprel": EMPTY}
    words = tuple(
        Word.model_validate(
            unfilled
            | word.model_dump(exclude_none=True)
            | {"id": id_, "norm": record.text[word.start : word.end], "lang": misc.get("Lang")}
        )
        for id_, (word, misc) in enumerate(zip(record.words or (), _miscs(read), strict=False), start=1)
    )
    tree = Tree(words)
    if sum(len(tree.subtree(at)) for at, word in enumerate(words) if not word.head) != len(words):
        raise ValueError("The heads form a cycle.")
    frames = _up_frames(read, tree) if UP_COLUMNS[0] in read.columns else _misc_frames(read, tree)
    claims = tuple(map(Claim.model_validate, json_note(read.block.notes, "claims").get("claims", ())))
    if not all(1 <= claim.word <= len(words) for claim in claims):
        raise ValueError("A claim is outside the sentence.")
    return Sentence(
        claims=claims,
        start=words[0].start,
        end=words[-1].end,
        english=record.english,
        corrected=read.block.notes.get("corrected") == "yes",
        words=words,
        frames=tuple(locate(frame, words, record.text) for frame in frames),
    )


def _up_frames(read: ReadBlock, tree: Tree) -> Iterator[SpanFrame]:
    source: Source = "model" if "FORM" in read.columns else "projected"
    for at in range(len(tree.words)):
        roleset, heads, spans = read.propositions[str(at + 1)]
        if roleset != EMPTY:
            arguments = _role_spans(
                _entries(heads if spans == EMPTY else spans, "|"), _entries(heads, "|"), tree, source
            )
            light_verb = next((each.head for each in arguments if each.role == LIGHT_VERB), None)
            yield SpanFrame(
                evoker=Evoker(predicate=at, light_verb=light_verb, roleset=_roleset(roleset), source=source),
                arguments=tuple(each for each in arguments if each.role != LIGHT_VERB),
            )


def _miscs(read: ReadBlock) -> list[dict[str, str]]:
    return [dict(each.partition("=")[::2] for each in attributes(row)) for row in read.block.words]


def _roleset(written: str) -> str:
    return "" if written == EMPTY or written.endswith(NO_SENSE) else written


def _misc_frames(read: ReadBlock, tree: Tree) -> Iterator[SpanFrame]:
    miscs = _miscs(read)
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
        found.append(
            RoleSpan(role=propbank_role(role), start=span.start, end=span.stop, head=head, source=source)
        )
    return tuple(found)
