"""An explanation as lines of text: English in yellow and French in blue, as published."""

import re
from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.text import Text

from rolecast_core.schemes import SCHEMES
from rolecast_explanation.account import Account, PredicateAccount, Row, SentenceAccount
from rolecast_explanation.reasons import Reason

_ENGLISH, _FRENCH = "yellow", "bright_blue"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_WIDEST_COLUMN = 48


def text_lines(account: Account) -> Iterator[Text]:
    document = account.document
    notes = ", ".join([document.method, *account.departures, *document.flags])
    yield _line((f"Document {document.id} ({notes})", "bold"))
    if document.error:
        yield _line((f"Not labelled ({document.error.code}): {document.error.detail}", "red"))
    for located, sentence in zip(document.sentences, account.sentences, strict=True):
        yield _line()
        language = f"{SCHEMES[document.lang].language}:"
        yield _line(f"{language:8} ", (document.text[located.start : located.end], _FRENCH))
        yield from _sentence(sentence)
    yield _line()


def plain_text(account: Account) -> str:
    return "".join(f"{line.plain}\n" for line in text_lines(account))


def _sentence(sentence: SentenceAccount) -> Iterator[Text]:
    if sentence.translation:
        fault = f"  (not projected: {sentence.translation.fault})" if sentence.translation.fault else ""
        yield _line("English: ", (sentence.translation.text, _ENGLISH), fault)
    if any(word.lang for word in sentence.words):
        yield from _as_read(sentence)
    for reason in sentence.link_reasons:
        yield _line((f"{reason.stage}/{reason.rule}:", "dim"), f" {reason.text}")
    if sentence.no_predicate:
        yield from _words(sentence, [(None, reason) for reason in sentence.no_predicate])
    for predicate in sentence.predicates:
        yield _line()
        yield from _predicate(sentence, predicate)


def _as_read(sentence: SentenceAccount) -> Iterator[Text]:
    rows = [("Word", "Language", "Normal form")]
    rows += [(word.form, word.lang or "", word.norm or "(set aside)") for word in sentence.words]
    widths = [_width(row[column] for row in rows) for column in (0, 1)]
    for at, (form, lang, norm) in enumerate(rows):
        row = f"  {form}{_padding(form, widths[0])}{lang}{_padding(lang, widths[1])}{norm}"
        yield _line((row, "" if at else "bold"))


def _predicate(sentence: SentenceAccount, predicate: PredicateAccount) -> Iterator[Text]:
    outcome = "no frame"
    if predicate.frame:
        evoker = predicate.frame.evoker
        divergences = (f"{each} divergence" for each in evoker.divergences)
        notes = [evoker.source, f"{evoker.confidence:.2f}", *divergences]
        outcome = f"{evoker.roleset or 'predicate'} ({', '.join(notes)})"
    yield _line((f"{predicate.heading}: {outcome}", "bold"))
    for label, meaning in predicate.meanings.items():
        names = ", ".join(predicate.framenet.get(label, ()))
        yield _line(f"  {label}: {meaning}", (f"  (FrameNet: {names})" if names else "", "dim"))
    if predicate.english:
        yield _line(("  Links", "bold"), f" (the English frame is {predicate.english.evoker.roleset})")
        width = _width(row.text for row in predicate.rows)
        yield from (_row(sentence, predicate, row, width) for row in predicate.rows)
    yield _line(("  Steps", "bold"))
    for step in predicate.steps:
        yield _line("    ", (f"{step.stage}/{step.rule}:", "dim"), f" {step.reason}")
        if step.added and step.features:
            yield _line((f"      {step.added.role} was decided by:", "dim"))
            for each in step.features:
                yield _line(f"        {each.weight:+.2f}  {each.name} = {each.value}")
    if predicate.dissent:
        yield _line(("  The French labeller's own reading:", "bold"), f" {predicate.dissent}")
    yield from _words(sentence, [(word.label, word.reason) for word in predicate.words])


def _row(sentence: SentenceAccount, predicate: PredicateAccount, row: Row, width: int) -> Text:
    english, arrow, french = row.text.partition(" ---> ")
    notes = [] if row.score is None else [f"{row.score:.2f}"]
    if row.runner_up:
        notes.append(f"runner-up {sentence.words[row.runner_up.french].form} {row.runner_up.score:.2f}")
    return _line(
        "    ",
        (english, _ENGLISH if row.english is not None and predicate.english_words[row.english].label else ""),
        arrow,
        (french, _FRENCH if row.french is not None and predicate.words[row.french].label else ""),
        _padding(row.text, width),
        (", ".join([*notes, row.decision] if row.decision else notes), "dim"),
    )


def _words(sentence: SentenceAccount, reasons: list[tuple[str | None, Reason]]) -> Iterator[Text]:
    yield _line(("  Words", "bold"))
    names = [
        f"{label}-{word.form}" if label else word.form
        for word, (label, _) in zip(sentence.words, reasons, strict=True)
    ]
    width = _width(names)
    for name, (label, reason) in zip(names, reasons, strict=True):
        styled = name, _FRENCH if label else ""
        yield _line("    ", styled, _padding(name, width), (f"{reason.stage}:", "dim"), f" {reason.text}")


def _width(column: Iterable[str]) -> int:
    return min(max(map(cell_len, column)), _WIDEST_COLUMN)


def _padding(text: str, width: int) -> str:
    return " " * (max(width - cell_len(text), 0) + 2)


def _line(*pieces: str | tuple[str, str]) -> Text:
    """Users' text must not be able to move the cursor or start an escape sequence."""
    styled = ((piece, "") if isinstance(piece, str) else piece for piece in pieces)
    line = Text.assemble(*((_CONTROLS.sub(" ", text), style) for text, style in styled))
    line.rstrip()
    return line
