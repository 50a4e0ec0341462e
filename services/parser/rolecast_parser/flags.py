"""Notices a text that an export cut off, or that is plainly in another language."""

from collections.abc import Sequence

from rolecast_core.document import Flag, Lang
from rolecast_core.languages.identifier import likelihoods
from rolecast_core.tokens import Token
from rolecast_parser.lexicon import knows

_SHORTEST_CUT = 100
"""Characters. Exports cut near 140, so a shorter text that trails off was written that way."""
_CLEAR_MARGIN = 10
"""By which another language's log-likelihood must lead."""
_ELLIPSIS = ("…", "...")


def flags_of(tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> tuple[Flag, ...]:
    flags: tuple[Flag, ...] = ("truncated",) if _is_truncated(tokens, norms) else ()
    return (*flags, "other-language") if _is_foreign(tokens, norms, lang) else flags


def _is_truncated(tokens: Sequence[Token], norms: Sequence[str]) -> bool:
    last = len(tokens) - 1
    while last > 0 and tokens[last].kind == "link" and not tokens[last].form.endswith(_ELLIPSIS):
        last -= 1
    if last < 1 or not tokens[last].form.endswith(_ELLIPSIS):
        return False
    before, ellipsis = tokens[last - 1], tokens[last]
    cuts_a_word = before.kind == "word" and not norms[last - 1]
    links_to_the_rest = ellipsis.form == "…" and last < len(tokens) - 1
    is_at_the_limit = ellipsis.form.endswith("…") and _SHORTEST_CUT <= ellipsis.end <= 3 * _SHORTEST_CUT
    return cuts_a_word or links_to_the_rest or ellipsis.kind == "link" or is_at_the_limit


def _is_foreign(tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> bool:
    """Both the dictionary and the identifier must say so, since either errs on short, noisy text."""
    words = [norm for each, norm in zip(tokens, norms, strict=True) if each.kind == "word" and norm.isalpha()]
    ordinary = [word.lower() for word in words[:400] if not word.istitle()]
    unknown = sum(not knows(word, lang) for word in ordinary)
    if sum(map(len, ordinary)) < 8 or unknown < 0.3 * len(ordinary):
        return False
    scores = likelihoods(" ".join(ordinary))
    return max(scores.values()) - scores[lang] > _CLEAR_MARGIN
