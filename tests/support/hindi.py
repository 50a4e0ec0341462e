"""Reads Hindi-English explanations, and makes ready-split input."""

from rolecast_core.document import GivenWord


def frames(explanation):
    return [
        (frame.predicate.text, {each.role: each.text for each in frame.arguments})
        for sentence in explanation.document.sentences
        for frame in sentence.frames
    ]


def words(explanation):
    return [word for sentence in explanation.document.sentences for word in sentence.words]


def given_words(text, **columns):
    starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == " ")]
    return tuple(
        GivenWord(
            form=form,
            start=start,
            end=start + len(form),
            **{name: each[at] for name, each in columns.items()},
        )
        for at, (form, start) in enumerate(zip(text.split(), starts, strict=True))
    )
