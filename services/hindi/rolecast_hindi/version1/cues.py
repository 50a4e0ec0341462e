"""What the network is told of a token: its letters, and what each lexicon makes of it."""

from collections.abc import Iterator

from rolecast_core.tokens import Token
from rolecast_hindi.lexicon import CLOSE, Lexicon, Readings

WORD = "word "
"""Starts each cue that names a word. Training often hides these, so that the others must do."""


def cues_of(token: Token, lexicon: Lexicon) -> list[str]:
    kind = f"kind {token.kind}"
    if token.kind == "other":
        return [kind, f"mark {token.form[:2].replace('।', '.')}"]
    if token.kind in ("link", "emoji", "mention"):
        return [kind]
    typed = token.form.removeprefix("#")
    readings = lexicon.readings(typed)
    spelling = "".join("0" if letter.isdigit() else letter for letter in readings.spelling[-20:])
    case = "upper" if typed.isupper() else "title" if typed[:1].isupper() else "lower"
    cues = (
        kind,
        f"case {case}",
        f"{WORD}{spelling}",
        f"prefix {spelling[:2]}",
        *(f"suffix {spelling[-length:]}" for length in (1, 2, 3)),
        *_hindi(readings),
        *_english(readings, lexicon),
    )
    return list(dict.fromkeys(cues))


def _hindi(readings: Readings) -> Iterator[str]:
    if not readings.hindi:
        yield "not hindi"
    for far, entry in readings.hindi:
        is_nearest = far <= readings.hindi[0].distance + 0.05
        fit = "rival" if not is_nearest else "exact" if far < 0.05 else "close" if far <= CLOSE else "far"
        yield f"{fit} {entry.upos}"
        if fit in ("exact", "close"):
            yield f"{WORD}hi {entry.form}"
            yield f"{WORD}lemma {entry.lemma}"
            yield f"{entry.upos} {entry.sense}"
            yield f"inflection {entry.inflection}"
        else:
            yield f"perhaps {entry.upos} {entry.inflection or entry.sense}"


def _english(readings: Readings, lexicon: Lexicon) -> Iterator[str]:
    if not readings.english:
        yield "not english"
    for form in readings.english:
        word = lexicon.lists.english_words[form]
        tags = word.tags.split()
        yield f"{WORD}en {form}"
        yield f"band {word.band}"
        yield from (f"cluster {bits} {word.cluster % 2**bits}" for bits in (4, 7, 10, 20))
        yield from (f"mostly {tag}" for tag in tags[:1])
        yield from (f"can be {tag}" for tag in tags)
        for entry in lexicon.english.get(form, ()):
            yield from [f"{entry.upos} {entry.sense}"] if entry.sense else []
            yield from [f"english {entry.inflection}"] if entry.inflection else []
