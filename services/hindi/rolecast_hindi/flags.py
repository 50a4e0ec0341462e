"""Notices a tweet that an export cut off, or that is plainly neither Hindi nor English."""

from collections.abc import Sequence

from rolecast_core.document import Flag
from rolecast_core.tokens import Token
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import Lexicon

_SHORTEST_CUT = 100
"""Characters. Exports cut near 140, so a shorter text that trails off was written that way."""
_FEWEST_LETTERS = 12


def flags_of(sentences: Sequence[Sequence[Token]], lexicon: Lexicon) -> tuple[Flag, ...]:
    tokens = [token for sentence in sentences for token in sentence]
    flags: tuple[Flag, ...] = ("truncated",) if _is_cut_off(tokens) else ()
    words = [token.form for token in tokens if token.kind == "word" and not token.form.istitle()]
    # Nearly any very short word is a chat spelling of something.
    telling = [word for word in words if len(word) > 3 and not any(map(str.isdigit, word))]
    unknown = sum(len(word) for word in telling if not _is_known(word, lexicon))
    is_foreign = unknown >= max(_FEWEST_LETTERS, 0.7 * sum(map(len, telling)))
    return (*flags, "other-language") if is_foreign else flags


def _is_cut_off(tokens: Sequence[Token]) -> bool:
    ending = [(token.kind, token.form.endswith("…")) for token in tokens[-2:]]
    links_to_the_rest = ending == [("other", True), ("link", False)] or ("link", True) in ending
    return links_to_the_rest or (ending[-1:] == [("other", True)] and tokens[-1].end >= _SHORTEST_CUT)


def _is_known(word: str, lexicon: Lexicon) -> bool:
    readings = lexicon.readings(word)
    return is_devanagari(word) or bool(readings.english or readings.hindi)
