"""Notices a text that an export cut off, or that is plainly in another language."""

from collections.abc import Sequence

import regex

from rolecast_core.document import Flag, Lang
from rolecast_core.languages.identifier import likelihoods
from rolecast_core.tokens import Token
from rolecast_parser.lexicon import knows

_SHORTEST_CUT = 100
"""Characters. Exports cut near 140, so a shorter text that trails off was written that way."""
_CLEAR_MARGIN = 10
"""By which another language's log-likelihood must lead."""
_ELLIPSIS = regex.compile(r"(?:…|\.\.\.)$")


def flags_of(tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> tuple[Flag, ...]:
    found: dict[Flag, bool] = {
        "truncated": _is_truncated(tokens, norms),
        "other-language": _is_foreign(tokens, norms, lang),
    }
    return tuple(flag for flag, raised in found.items() if raised)


def _is_truncated(tokens: Sequence[Token], norms: Sequence[str]) -> bool:
    last = len(tokens) - 1
    while last > 0 and tokens[last].kind == "link" and not _ELLIPSIS.search(tokens[last].form):
        last -= 1
    if last < 1 or not _ELLIPSIS.search(tokens[last].form):
        return False
    cuts_a_word = tokens[last - 1].kind == "word" and not norms[last - 1]
    links_to_the_rest = tokens[last].form == "…" and last < len(tokens) - 1
    at_the_limit = tokens[last].form.endswith("…") and tokens[last].end >= _SHORTEST_CUT
    is_tweet_sized = tokens[last].end <= 3 * _SHORTEST_CUT
    return (
        cuts_a_word or links_to_the_rest or tokens[last].kind == "link" or (at_the_limit and is_tweet_sized)
    )


def _is_foreign(tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> bool:
    """Both the dictionary and the identifier must say so, since either errs on short, noisy text."""
    words = [
        norm for token, norm in zip(tokens, norms, strict=True) if token.kind == "word" and norm.isalpha()
    ]
    words = words[:400]
    ordinary = [word.lower() for word in words if not word.istitle()]
    unknown = sum(not knows(word, lang) for word in ordinary)
    if sum(map(len, ordinary)) < 8 or unknown < 0.3 * len(ordinary):
        return False
    scores = likelihoods(" ".join(ordinary))
    return max(scores.values()) - scores[lang] > _CLEAR_MARGIN
