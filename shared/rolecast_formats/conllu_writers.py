"""Roles in CoNLL-U: in MISC, in an eleventh column, or in the columns of Universal Propositions."""

import re
from collections.abc import Mapping

from rolecast_core.document import Frame
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_formats.conllu_blocks import (
    COLUMNS,
    COLUMNS_COMMENT,
    EMPTY,
    NO_SENSE,
    UP_COLUMNS,
    Block,
    comment_key,
)
from rolecast_formats.conllu_sentences import as_cell

CONLLUP_HEADER = f"# {COLUMNS_COMMENT} = {' '.join(COLUMNS + UP_COLUMNS)}\n"


def conllu(block: Block, frames: tuple[Frame, ...]) -> str:
    words = block.words
    roles: dict[int, list[str]] = {}
    for frame in _one_a_word(frames):
        row = words[frame.predicate.word - 1]
        row.add(f"Roleset={_label(frame.roleset)}")
        if spans := [f"{_label(each.role)}:{each.words[0]}-{each.words[1]}" for each in frame.arguments]:
            row.add(f"ArgSpans={','.join(spans)}")
        if frame.light_verb:
            row.add(f"LightVerb={frame.light_verb.word}")
        if frame.divergences:
            row.add(f"Divergences={','.join(frame.divergences)}")
        for argument in frame.arguments:
            roles.setdefault(argument.head.word, []).append(f"{frame.predicate.word}:{_label(argument.role)}")
    for word, entries in roles.items():
        words[word - 1].add(f"Role={','.join(entries)}")
    return str(block)


def conllu11(block: Block, frames: tuple[Frame, ...]) -> str:
    """A block for each predicate. A sentence that has none still gets one."""
    outside, blocks = {word.id: "O" for word in block.words}, []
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
        blocks.append(_widened(comments, block, outside | tags, EMPTY))
    return "".join(blocks) or _widened(block.comments, block, outside, EMPTY)


def conllup(block: Block, frames: tuple[Frame, ...]) -> str:
    columns = {}
    for frame in _one_a_word(frames):
        row = block.words[frame.predicate.word - 1]
        # Universal Propositions spells ARG0 as A0, and R-ARGM-TMP as R-AM-TMP.
        spans = [(re.sub(r"^((?:[RC]-)*)ARG", r"\1A", role), *rest) for role, *rest in _spans(frame)]
        heads = "|".join(f"{role}:{head}" for role, _, _, head in spans)
        extents = "|".join(f"{role}:{first}-{last}" for role, first, last, _ in spans)
        # An empty first column would say that the word is no predicate.
        roleset = _label(frame.roleset or row.lemma + NO_SENSE)
        columns[row.id] = f"{roleset}\t{heads or EMPTY}\t{extents or EMPTY}"
    return _widened(block.comments, block, columns, "_\t_\t_")


def _one_a_word(frames: tuple[Frame, ...]) -> list[Frame]:
    """Under `fcfa` two frames can share a predicate, and a row has room for one: the fuller."""
    fullest = {
        frame.predicate.word: frame for frame in sorted(frames, key=lambda frame: len(frame.arguments))
    }
    return [fullest[word] for word in sorted(fullest)]


def _label(name: str | None) -> str:
    """A person's correction could hold anything, the separators of these columns too."""
    return re.sub(r"[\s|,:=]", "_", as_cell(name or EMPTY))


def _spans(frame: Frame) -> list[tuple[str, int, int, int]]:
    """Role, first word, last word and head. As in PropBank, a light verb is a modifier of its noun."""
    spans = [(_label(each.role), *each.words, each.head.word) for each in frame.arguments]
    if frame.light_verb and not any(first <= frame.light_verb.word <= last for _, first, last, _ in spans):
        word = frame.light_verb.word
        spans.append((LIGHT_VERB, word, word, word))
    return sorted(spans, key=lambda span: span[1])


def _widened(comments: list[str], block: Block, added: Mapping[str, str], default: str) -> str:
    """With more columns, by word id. An input's list of its ten is no longer true."""
    lines = [line for line in comments if comment_key(line) != COLUMNS_COMMENT]
    return "\n".join(lines + [f"{row!s}\t{added.get(row.id, default)}" for row in block.rows]) + "\n\n"
