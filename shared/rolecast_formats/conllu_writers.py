"""Roles in CoNLL-U: in MISC, in an eleventh column, or in the columns of Universal Propositions."""

import re
from collections.abc import Iterator

from rolecast_core.document import Document, Frame
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_formats.conllu_blocks import (
    COLUMNS,
    COLUMNS_COMMENT,
    EMPTY,
    ID,
    LEMMA,
    NO_SENSE,
    UP_COLUMNS,
    Block,
    add_attribute,
    as_cell,
    comment_key,
    up_role,
)
from rolecast_formats.conllu_sentences import sentence_blocks

CONLLUP_HEADER = f"# {COLUMNS_COMMENT} = {' '.join(COLUMNS + UP_COLUMNS)}\n"


def conllu(document: Document, position: int) -> str:
    return "".join(str(_with_roles_in_misc(block, frames)) for block, frames in _blocks(document, position))


def conllu11(document: Document, position: int) -> str:
    return "".join(
        str(each)
        for block, frames in _blocks(document, position)
        for each in _one_per_predicate(block, frames)
    )


def conllup(document: Document, position: int) -> str:
    blocks = []
    for block, frames in _blocks(document, position):
        words = block.words
        columns = {
            str(frame.predicate.word): _up_columns(frame, words[frame.predicate.word - 1][LEMMA])
            for frame in _one_a_word(frames)
        }
        blocks.append(
            _widened(block.comments, [row + columns.get(row[ID], [EMPTY] * 3) for row in block.rows])
        )
    return "".join(map(str, blocks))


def _blocks(document: Document, position: int) -> Iterator[tuple[Block, tuple[Frame, ...]]]:
    for block, sentence in sentence_blocks(document, position):
        yield block, sentence.frames if sentence else ()


def _one_a_word(frames: tuple[Frame, ...]) -> list[Frame]:
    """Under `fcfa` two frames can share a predicate, and a row has room for one: the fuller."""
    fullest = {
        frame.predicate.word: frame for frame in sorted(frames, key=lambda frame: len(frame.arguments))
    }
    return [fullest[word] for word in sorted(fullest)]


def _label(name: str | None) -> str:
    """A person's correction could hold anything, the separators of these columns too."""
    return re.sub(r"[\s|,:=]", "_", as_cell(name or EMPTY))


def _with_roles_in_misc(block: Block, frames: tuple[Frame, ...]) -> Block:
    words = block.words
    roles: dict[int, list[str]] = {}
    for frame in _one_a_word(frames):
        row = words[frame.predicate.word - 1]
        add_attribute(row, f"Roleset={_label(frame.roleset)}")
        if spans := [f"{_label(each.role)}:{each.words[0]}-{each.words[1]}" for each in frame.arguments]:
            add_attribute(row, f"ArgSpans={','.join(spans)}")
        if frame.light_verb:
            add_attribute(row, f"LightVerb={frame.light_verb.word}")
        if frame.divergences:
            add_attribute(row, f"Divergences={','.join(frame.divergences)}")
        for argument in frame.arguments:
            roles.setdefault(argument.head.word, []).append(f"{frame.predicate.word}:{_label(argument.role)}")
    for word, entries in roles.items():
        add_attribute(words[word - 1], f"Role={','.join(entries)}")
    return block


def _spans(frame: Frame) -> list[tuple[str, int, int, int]]:
    """Role, first word, last word and head. As in PropBank, a light verb is a modifier of its noun."""
    spans = [(_label(each.role), *each.words, each.head.word) for each in frame.arguments]
    if frame.light_verb and not any(first <= frame.light_verb.word <= last for _, first, last, _ in spans):
        word = frame.light_verb.word
        spans.append((LIGHT_VERB, word, word, word))
    return sorted(spans, key=lambda span: span[1])


def _up_columns(frame: Frame, lemma: str) -> list[str]:
    """An empty first column would say that the word is no predicate."""
    spans = _spans(frame)
    return [
        _label(frame.roleset or lemma + NO_SENSE),
        "|".join(f"{up_role(role)}:{head}" for role, _, _, head in spans) or EMPTY,
        "|".join(f"{up_role(role)}:{first}-{last}" for role, first, last, _ in spans) or EMPTY,
    ]


def _one_per_predicate(block: Block, frames: tuple[Frame, ...]) -> Iterator[Block]:
    """A sentence with no predicate still gets one block."""
    if not frames:
        yield _tagged(block.comments, block, {})
    for number, frame in enumerate(frames, start=1):
        comments = [
            f"{line}-p{number}" if comment_key(line) == "sent_id" else line
            for line in block.comments
            if number == 1 or comment_key(line) in ("sent_id", "text", "text_en")
        ]
        comments += [f"# predicate = {frame.predicate.word}", f"# roleset = {_label(frame.roleset)}"]
        roles = {
            word: (role, first) for role, first, last, _ in _spans(frame) for word in range(first, last + 1)
        } | {frame.predicate.word: ("V", frame.predicate.word)}
        tags = {
            str(word): f"{'I' if roles.get(word - 1) == span else 'B'}-{span[0]}"
            for word, span in roles.items()
        }
        yield _tagged(comments, block, tags)


def _tagged(comments: list[str], block: Block, tags: dict[str, str]) -> Block:
    return _widened(
        comments, [[*row, tags.get(row[ID], "O" if row[ID].isdecimal() else EMPTY)] for row in block.rows]
    )


def _widened(comments: list[str], rows: list[list[str]]) -> Block:
    """An input's list of its ten columns is no longer true."""
    return Block([line for line in comments if comment_key(line) != COLUMNS_COMMENT], rows)
