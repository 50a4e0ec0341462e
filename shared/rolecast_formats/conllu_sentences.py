"""A document's sentences as CoNLL-U blocks, before any role is written on them."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from rolecast_claims.standalone import standalone
from rolecast_core.document import Document, Frame, Sentence, Word
from rolecast_formats.conllu_blocks import (
    EMPTY,
    NO_SPACE,
    NO_WORDS,
    RUN_COMMENTS,
    Block,
    WordLine,
    comment_key,
)

_ROLE_ATTRIBUTES = ("Roleset=", "ArgSpans=", "LightVerb=", "Divergences=", "Role=")
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_ISO_LANGUAGES = ("hi", "en")
"""UD's `Lang` takes only a language's code, which a name or an emoji lacks."""


def sentence_blocks(document: Document, position: int) -> Iterator[tuple[Block, tuple[Frame, ...]]]:
    """`position` counts documents from 1. It keeps every `sent_id` unique, even where ids repeat."""
    stem = re.sub(r"[^\w.-]", "_", document.id[:64], flags=re.ASCII) + f"-d{position}"
    if not document.sentences:
        # The format has no empty sentence, and a failed document must still have its place.
        comments = [*_document_comments(document, ""), f"# sent_id = {stem}s1", f"# text = {EMPTY}"]
        yield Block(comments, [WordLine("1", upos="X", head="0", deprel="root", misc=NO_WORDS)]), ()
    elif document.conllu is not None:
        yield _filled(document.conllu, document, f"{stem}s1"), document.sentences[0].frames
    else:
        built = [_rows_and_text(sentence.words, document.text) for sentence in document.sentences]
        comments = _document_comments(document, " ".join(text for _, text in built))
        for number, sentence in enumerate(document.sentences, start=1):
            rows, text = built[number - 1]
            comments += [f"# sent_id = {stem}s{number}", f"# text = {text}", *_english_comment(sentence)]
            yield Block(comments + _sentence_comments(document, sentence), rows), sentence.frames
            comments = []


def as_cell(text: str) -> str:
    """The validator takes only NFC, single spaces, and no replacement character."""
    if text.isascii() and text.isalnum():
        return text
    return unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip().replace("\ufffd", "?")) or EMPTY


def _as_json(value: Any) -> str:
    """Loses nothing: what a comment cannot hold is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() and as_cell(text) == text else json.dumps(value)


def _as_name(text: str) -> str:
    """An id as it is, or as a JSON string if it has to be."""
    is_plain = text.isprintable() and as_cell(text) == text and not text.startswith('"')
    return text if is_plain else _as_json(text)


def _document_comments(document: Document, written_text: str) -> list[str]:
    comments = [f"# newdoc id = {_as_name(document.id)}"]
    known = {"document_author": document.author, "document_date": document.date}
    comments += [f"# {key} = {as_cell(value)}" for key, value in known.items() if value]
    if document.meta:
        comments.append(f"# meta = {_as_json(document.model_dump(mode='json', include={'meta'})['meta'])}")
    if document.text != written_text:
        comments.append(f"# document_text = {_as_json(document.text)}")
    if document.conllu is not None:
        comments.append(f"# document_conllu = {_as_json(document.conllu)}")
    return comments + _run_comments(document)


def _run_comments(document: Document) -> list[str]:
    run = document.model_dump(include={"lang", "method", "models"})
    run |= {"checked": False} if document.method == "projection" and not document.checked else {}
    run |= {"min_confidence": document.min_confidence} if document.min_confidence else {}
    comments = [f"# rolecast = {_as_json(run)}"]
    if document.flags:
        comments.append(f"# flags = {' '.join(document.flags)}")
    if document.error:
        comments.append(f"# error = {_as_json(document.error.model_dump())}")
    return comments


def _sentence_comments(document: Document, sentence: Sentence) -> list[str]:
    claims = [f"# claims = {_as_json(standalone(document, sentence))}"] if sentence.claims else []
    return claims + ["# corrected = yes"] * sentence.corrected


def _english_comment(sentence: Sentence) -> list[str]:
    return [f"# text_en = {as_cell(sentence.english)}"] if sentence.english else []


def _rows_and_text(words: Sequence[Word], text: str) -> tuple[list[WordLine], str]:
    rows: list[WordLine] = []
    written, above, above_end = "", None, 0
    for (start, end), token in groupby(words, lambda word: (word.start, word.end)):
        lines = [_word_line(word) for word in token]
        if len(lines) > 1:
            lines.insert(0, WordLine(f"{lines[0].id}-{lines[-1].id}"))
        form = lines[0].form = as_cell(text[start:end])
        if above and _touch(text[above_end:start], above.form, form):
            above.add(NO_SPACE)
        elif above:
            written += " "
        rows += lines
        written, above, above_end = written + form, lines[0], end
    return rows, written


def _touch(gap: str, left: str, right: str) -> bool:
    """Invisible characters part nothing. Tokens that would compose are kept apart, or the text is not NFC."""
    is_invisible = all(unicodedata.category(character) in ("Cf", "Mn") for character in gap)
    composes = unicodedata.combining(right[0]) or not unicodedata.is_normalized("NFC", left + right)
    return is_invisible and not composes


def _word_line(word: Word) -> WordLine:
    line = WordLine(str(word.id), as_cell(word.form))
    _fill(line, word)
    return line


def _fill(line: WordLine, word: Word) -> None:
    """Only the columns that are empty."""
    line.lemma = as_cell(word.lemma) if line.lemma == EMPTY else line.lemma
    line.upos = as_cell(word.upos) if line.upos == EMPTY else line.upos
    line.feats = as_cell(word.feats) if line.feats == EMPTY else line.feats
    line.head = str(word.head) if line.head == EMPTY else line.head
    line.deprel = as_cell(word.deprel) if line.deprel == EMPTY else line.deprel
    if word.lang in _ISO_LANGUAGES and not any(each.startswith("Lang=") for each in line.attributes):
        line.add(f"Lang={word.lang}")


def _filled(given: str, document: Document, sent_id: str) -> Block:
    """A CoNLL-U input, with only its empty columns and its missing comments filled in."""
    [sentence] = document.sentences
    lines = [line for line in given.split("\n") if line]
    rows = [WordLine(*line.split("\t")) for line in lines if not line.startswith("#")]
    block = Block([line for line in lines if line.startswith("#")], rows)
    for row, word in zip(block.words, sentence.words, strict=True):
        row.misc = "|".join(each for each in row.attributes if not each.startswith(_ROLE_ATTRIBUTES)) or EMPTY
        _fill(row, word)
    # A token's first row is the contraction's, if it is one.
    token_rows = {row.id.partition("-")[0]: row for row in reversed(block.rows)}
    tokens = [next(token) for _, token in groupby(sentence.words, lambda word: word.start)]
    for token, following in pairwise(tokens):
        row = token_rows[str(token.id)]
        if token.end == following.start and NO_SPACE not in row.attributes:
            row.add(NO_SPACE)

    notes = block.notes
    comments = [
        line
        for line in block.comments
        if not ("rolecast" in notes and comment_key(line) in RUN_COMMENTS)
        and not line.startswith('# claims = {"claims"')
    ]
    comments += [] if "sent_id" in notes else [f"# sent_id = {sent_id}"]
    comments += [] if "text" in notes else [f"# text = {document.text}"]
    comments += [] if "text_en" in notes else _english_comment(sentence)
    comments += _sentence_comments(document, sentence)
    # With no models, the roles were read from someone else's file, and are not ours to sign.
    return Block(comments + (_run_comments(document) if document.models else []), block.rows)
