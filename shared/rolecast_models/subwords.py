"""Cuts tokens into the pieces that the encoder reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from tokenizers import Tokenizer

from rolecast_models.feeds import Pieces

TOKENIZER = "tokenizer.json"
WINDOW = 510
_PIECES_PER_TOKEN = 12
_SHORT_SENTENCE = 16


class Subwords:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._space = self._tokenizer.token_to_id("▁")
        self.split = lru_cache(maxsize=50_000)(self._split)

    def _split(self, token: str, marks_start: bool) -> list[int]:
        ids = self._tokenizer.encode(token, add_special_tokens=False).ids
        kept = [id_ for id_ in ids if marks_start or id_ != self._space]
        return kept[:_PIECES_PER_TOKEN] or [self._closing]

    def pieces(self, tokens: Sequence[str]) -> Pieces:
        """At least one piece for each token, whatever it holds, so positions never shift.

        Some words, such as "ment", are only known as endings, and a separate piece marks their start.
        Punctuation and a word after an elision do without it, as they do in running text.
        """
        return [
            self.split(token, token[:1].isalnum() and before[-1:] != "'")
            for before, token in pairwise(["", *tokens])
        ]

    def framed(self, tokens: Sequence[str]) -> Pieces:
        """With one more entry before the tokens and one after: all that the encoder reads."""
        return [[self._opening], *self.pieces(tokens), [self._closing]]

    def windows(self, tokens: Sequence[str], lead_in: Sequence[str]) -> list[Pieces]:
        """The same, in parts that the encoder can hold. A short one gets the lead-in."""
        parts: list[Pieces] = []
        size = WINDOW
        for token in self.pieces(tokens):
            if size + len(token) > WINDOW:
                parts.append([[self._opening]])
                size = 0
            parts[-1].append(token)
            size += len(token)
        if lead_in and size <= _SHORT_SENTENCE:
            parts[-1][0] += [id_ for token in self.pieces(lead_in) for id_ in token]
        return [[*part, [self._closing]] for part in parts]
