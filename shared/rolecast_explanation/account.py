"""The trace together with all that can be read from it. Every form of an explanation draws this."""

from pydantic import Field

from rolecast_core.document import Document, Frozen, Rival, framenet_elements
from rolecast_core.rolesets import framenet_frames
from rolecast_core.spans import SpanFrame
from rolecast_core.trace import Explanation, PredicateTrace, SentenceTrace, repaired_links
from rolecast_explanation.meanings import departures, meaning_of
from rolecast_explanation.reasons import (
    Reason,
    WordAccount,
    english_accounts,
    french_accounts,
    labels_of,
    link_step_reason,
    reason_for_no_predicate,
)


class Row(Frozen):
    """A link, or a labelled word that has none."""

    english: int | None
    french: int | None
    text: str
    """As published: `[ARG0-We] ---> [ARG0-Nous]`."""
    score: float | None = None
    runner_up: Rival | None = None
    decision: str | None = None
    """What FCFA did here. None where the English word had no label to give."""


class PredicateAccount(PredicateTrace):
    position: int | None
    """The French word that is, or was for a while, the predicate."""
    heading: str
    meanings: dict[str, str]
    """Of each label in `frame`, V included."""
    english_meanings: dict[str, str]
    framenet: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The FrameNet frames of V, and the frame elements of each role, where the frame files link them."""
    rows: tuple[Row, ...]
    dissent: str | None
    """The French labeller's own frame, where it is not the one given."""
    words: tuple[WordAccount, ...]
    english_words: tuple[WordAccount, ...]


class SentenceAccount(SentenceTrace):
    predicates: tuple[PredicateAccount, ...] = ()
    link_reasons: tuple[Reason, ...] = ()
    """One for each of `link_steps`."""
    no_predicate: tuple[Reason, ...] = ()
    """A reason for each word, where there is no predicate to give one."""


class Account(Frozen):
    document: Document
    sentences: tuple[SentenceAccount, ...] = ()
    departures: tuple[str, ...] = ()
    """From the method's defaults, such as a check that was turned off."""


def account_of(explanation: Explanation) -> Account:
    return Account(
        document=explanation.document,
        sentences=tuple(map(_sentence, explanation.sentences)),
        departures=departures(explanation.document),
    )


def _sentence(trace: SentenceTrace) -> SentenceAccount:
    predicates = [_predicate(trace, each) for each in trace.predicates]
    predicates.sort(key=lambda each: (each.frame is None, each.position is None, each.position or 0))
    bare = () if predicates else tuple(reason_for_no_predicate(trace, word) for word in trace.words)
    return SentenceAccount(
        **{name: value for name, value in trace if name != "predicates"},
        predicates=tuple(predicates),
        link_reasons=tuple(map(link_step_reason, trace.link_steps)),
        no_predicate=bare,
    )


def _predicate(sentence: SentenceTrace, trace: PredicateTrace) -> PredicateAccount:
    position = next((step.evoker.predicate for step in reversed(trace.steps) if step.evoker), None)
    heading = "(no word)" if position is None else sentence.words[position].form
    if trace.english:
        heading = f"{sentence.english_words[trace.english.evoker.predicate].form} ---> {heading}"
    differs = trace.opinion is not None and _labelling(trace.opinion) != _labelling(trace.frame)
    return PredicateAccount(
        **dict(trace),
        position=position,
        heading=heading,
        meanings=_meanings(trace.frame) if trace.frame else {},
        english_meanings=_meanings(trace.english) if trace.english else {},
        framenet=_framenet(trace.frame) if trace.frame else {},
        rows=_rows(sentence, trace) if trace.english else (),
        dissent=_in_brackets(sentence, trace.opinion) if trace.opinion and differs else None,
        words=french_accounts(sentence, trace),
        english_words=english_accounts(sentence, trace),
    )


def _labelling(frame: SpanFrame | None) -> tuple[str | None, dict[int, str]]:
    return frame.evoker.roleset if frame else None, labels_of(frame)


def _meanings(frame: SpanFrame) -> dict[str, str]:
    labels = dict.fromkeys(label for _, label in sorted(labels_of(frame).items()))
    return {label: meaning for label in labels if (meaning := meaning_of(frame.evoker.roleset, label))}


def _framenet(frame: SpanFrame) -> dict[str, tuple[str, ...]]:
    roleset = frame.evoker.roleset
    elements = {each.role: framenet_elements(roleset, each.role) for each in frame.arguments}
    return {label: names for label, names in ({"V": framenet_frames(roleset)} | elements).items() if names}


def _in_brackets(sentence: SentenceTrace, frame: SpanFrame) -> str:
    arguments = (
        f"[{each.role}: {' '.join(sentence.words[at].form for at in each.positions)}]"
        for each in frame.arguments
    )
    return " ".join([frame.evoker.roleset, *arguments])


def _rows(sentence: SentenceTrace, trace: PredicateTrace) -> tuple[Row, ...]:
    english_labels, french_labels = labels_of(trace.english), labels_of(trace.frame)
    decisions = {
        (each.english, each.french): {
            "assigned": f"{each.label} assigned",
            "taken": f"{each.label} skipped: {each.holder} came first",
            "unaligned": f"{each.label} skipped: no link",
        }[each.outcome]
        for each in trace.decisions
    }

    def text(english: int | None, french: int | None) -> str:
        sides = (english, sentence.english_words, english_labels), (french, sentence.words, french_labels)
        return " ---> ".join(
            "(no link)" if at is None else f"[{labels[at] + '-' if at in labels else ''}{words[at].form}]"
            for at, words, labels in sides
        )

    links = repaired_links(sentence.links, sentence.link_steps)
    rows = [
        Row(
            **dict(link),
            text=text(link.english, link.french),
            decision=decisions.get((link.english, link.french)),
        )
        for link in links
    ]
    for at in english_labels.keys() - {link.english for link in links}:
        rows.append(Row(english=at, french=None, text=text(at, None), decision=decisions.get((at, None))))
    rows.sort(key=lambda row: row.english or 0)
    unreached = sorted(french_labels.keys() - {link.french for link in links})
    return (*rows, *(Row(english=None, french=at, text=text(None, at)) for at in unreached))
