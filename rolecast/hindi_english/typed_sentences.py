"""Reads sentences typed as labelled chunks: `usne:0 meri kitaab:1 phaad di`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rolecast.hindi_english.gold import Phrase
from rolecast.hindi_english.text_files import numbered_lines
from rolecast.hindi_english.typed_phrases import Typed, look_up, noun_phrase, verb_group
from rolecast_core.errors import BadInput
from rolecast_hindi.copulas import ATTRIBUTE
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import COPULAS
from rolecast_hindi.role_features import FUSED_MARKERS

_PIECE = re.compile(r"\[|[^\s\[]+")
_ROLES = {
    "0": ("ARG0", "nsubj"),
    "A": ("ARGA", "nsubj"),
    "s": ("ARG1", "nsubj"),
    "1": ("ARG1", "obj"),
    "2": ("ARG2", "iobj"),
    "3": ("ARG3", "obl"),
    "at": ("ARG2-ATTR", ATTRIBUTE),
    "in": ("ARG2-LOC", "obl"),
    "gol": ("ARG2-GOL", "obl"),
    "sou": ("ARG2-SOU", "obl"),
    "px": ("ARGM-PRX", "compound:lvc"),
    "t": ("ARGM-TMP", "obl:tmod"),
    "l": ("ARGM-LOC", "obl"),
    "m": ("ARGM-MNR", "obl"),
    "dis": ("ARGM-DIS", "vocative"),
    **{name: (f"ARGM-{name.upper()}", "obl") for name in ("cau", "prp", "adv", "ext", "dir", "rec")},
}
_SMALL_WORDS = {
    "neg": ("PART", "advmod", "ARGM-NEG"),
    "p": ("PART", "advmod", ""),
    "i": ("INTJ", "discourse", ""),
    "x": ("AUX", "aux", ""),
    "mk": ("SCONJ", "mark", ""),
}
_HEADS = ("v", "r")
_NOMINAL = ("PRON", "NOUN", "NUM", "ADJ", "ADV", "DET")
_DIRECT = frozenset({"", "ne", "ko", "ka", "ki", "ke"})

_Chunk = tuple[str, Phrase]


def read_typed_sentences(path: Path, lexicon: Lexicon) -> list[Phrase]:
    sentences = []
    for number, line in numbered_lines(path):
        if not line.lstrip().startswith("#"):
            try:
                sentences.append(parse_typed_sentence(line, lexicon))
            except (ValueError, KeyError, IndexError) as error:
                raise BadInput(f"{path}, line {number} is not a typed sentence: {error}") from error
    if not sentences:
        raise BadInput(f"{path} holds no sentences.")
    return sentences


def parse_typed_sentence(line: str, lexicon: Lexicon) -> Phrase:
    return _clauses(iter([*_PIECE.findall(line), "]:"]), False, lexicon)[1]


def marker_of(phrase: Phrase, lexicon: Lexicon) -> str:
    """Its last postposition or preposition, or the one fused into its pronoun."""
    entries = lexicon.hindi.get(phrase.form, ()) if phrase.upos == "PRON" and phrase.lang == "hi" else ()
    fused = [FUSED_MARKERS[entry.sense] for entry in entries if entry.sense in FUSED_MARKERS]
    return ["", *fused, *(child.form for child in phrase.children if child.deprel in ("case", "mark"))][-1]


def _clauses(pieces: Iterator[str], in_english: bool, lexicon: Lexicon) -> _Chunk:
    """Up to the closing bracket, whose label it returns."""
    clauses: list[Phrase] = []
    chunks: list[_Chunk] = []
    pending: list[Typed] = []
    for piece in pieces:
        form, _, label = piece.partition(":")
        if piece in ("EN", "HI"):
            in_english = piece == "EN"
        elif piece == "[":
            chunks.append(_clauses(pieces, in_english, lexicon))
        elif not form[0].isalnum() and form[0] != "'":
            chunks += [("v", _chunk("v", pending, lexicon))] if pending else []
            pending = []
            if form not in "|]":
                chunks.append(("", Phrase(form, "univ", "PUNCT", "punct")))
                continue
            clauses.append(_clause(chunks, lexicon))
            chunks = []
            if form == "]":
                return label, _coordinated(clauses)
        elif (
            not label and not chunks and not pending and (opener := _opener(Typed(form, in_english), lexicon))
        ):
            chunks.append(("", opener))
        else:
            pending.append(Typed(form, in_english))
            if label:
                chunks.append((label, _chunk(label, pending, lexicon)))
                pending = []
    raise ValueError("a bracket is not closed.")


def _opener(typed: Typed, lexicon: Lexicon) -> Phrase | None:
    word = look_up(typed, lexicon)
    if word.has("CCONJ"):
        return word.phrase("CCONJ", "cc")
    return word.phrase("SCONJ", "mark") if word.has("SCONJ") else None


def _chunk(label: str, typed: Sequence[Typed], lexicon: Lexicon) -> Phrase:
    words = [look_up(word, lexicon, is_verb=label == "v") for word in typed]
    if label == "v":
        return verb_group(words)
    if label in _SMALL_WORDS:
        upos, deprel, role = _SMALL_WORDS[label]
        # After its verb, "na" is a tag question.
        return words[0].phrase(upos, "discourse" if (label, words[0].form) == ("p", "na") else deprel, role)
    if label != "r" and label not in _ROLES:
        raise ValueError(f"“{label}” is not a label.")
    if label != "r" and _ROLES[label][1].startswith("obl"):
        phrase = noun_phrase(words, ("ADV", *_NOMINAL))
        is_adverb = (
            label in ("m", "t") and phrase.upos in ("ADJ", "DET", "PRON") and not marker_of(phrase, lexicon)
        )
        return replace(phrase, upos="ADV") if is_adverb else phrase
    return noun_phrase(words, ("ADJ", *_NOMINAL) if label in ("at", "px") else _NOMINAL)


def _coordinated(clauses: Sequence[Phrase]) -> Phrase:
    first, *rest = clauses
    linked = (
        replace(clause, deprel="conj" if any(each.deprel == "cc" for each in clause.before) else "parataxis")
        for clause in rest
    )
    return replace(first, after=(*first.after, *linked))


def _clause(chunks: list[_Chunk], lexicon: Lexicon) -> Phrase:
    chunks = list(_with_relative_clauses(chunks))
    labels = [label for label, _ in chunks]
    heads = [at for at, label in enumerate(labels) if label in _HEADS]
    if len(heads) != 1:
        raise ValueError("each clause needs one verb group, or one chunk labelled r.")
    head = chunks[heads[0]][1]
    lemmas = {entry.lemma for entry in look_up(Typed(head.form, head.lang == "en"), lexicon, True).entries}

    def attached(label: str, phrase: Phrase) -> Phrase:
        if label not in _ROLES:
            return replace(phrase, deprel="advcl") if label == "if" else phrase
        role, deprel = _ROLES[label]
        if phrase.upos == "VERB":
            is_infinitive = phrase.form.endswith(("na", "ne")) or marker_of(phrase, lexicon) == "to"
            deprel = {"s": "csubj", "1": "xcomp" if is_infinitive else "ccomp"}.get(label, "advcl")
        elif deprel in ("nsubj", "obj", "iobj") and marker_of(phrase, lexicon) not in _DIRECT:
            deprel = "obl"
        elif label == "s" and "0" in labels:
            deprel = "obj"
        elif deprel == ATTRIBUTE and lemmas.isdisjoint(COPULAS):
            deprel = "xcomp"
        elif deprel.startswith("obl") and phrase.upos == "ADV":
            deprel = "advmod"
        return replace(phrase, deprel=deprel, role=role if head.upos == "VERB" else "")

    parts = [attached(*chunk) for chunk in chunks]
    return replace(
        head,
        deprel="root",
        before=(*parts[: heads[0]], *head.before),
        after=(*head.after, *parts[heads[0] + 1 :]),
    )


def _with_relative_clauses(chunks: Sequence[_Chunk]) -> Iterator[_Chunk]:
    """A clause labelled acl belongs to the next chunk, and one labelled rel to the last."""
    for at, (label, phrase) in enumerate(chunks):
        if at and chunks[at - 1][0] == "acl":
            phrase = replace(phrase, before=(replace(chunks[at - 1][1], deprel="acl"), *phrase.before))
        if at + 1 < len(chunks) and chunks[at + 1][0] == "rel":
            phrase = replace(phrase, after=(*phrase.after, replace(chunks[at + 1][1], deprel="acl:relcl")))
        if label not in ("acl", "rel"):
            yield label, phrase
