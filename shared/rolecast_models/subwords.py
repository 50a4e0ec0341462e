"""Cuts tokens into the pieces that the encoder reads."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES

Pieces = list[list[int]]
"""The subword ids of each token of a sentence."""

WINDOW = 510
_PIECES_PER_TOKEN = 12
_SHORT_SENTENCE = 16


class Subwords:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._space = self._tokenizer.token_to_id("▁")
        self._split = lru_cache(maxsize=50_000)(self._split_token)

    def pieces(self, tokens: Sequence[str]) -> Pieces:
        """At least one piece for each token, whatever it holds, so positions never shift.

        Some words, such as "ment", are only known as endings, and a separate piece marks their start.
        Punctuation and a word after an elision do without it, as they do in running text.
        """
        return [
            self._split(token, token[:1].isalnum() and not before.endswith("'"))
            for before, token in pairwise(["", *tokens])
        ]

    def _split_token(self, token: str, marks_start: bool) -> list[int]:
        ids = self._tokenizer.encode(token, add_special_tokens=False).ids
        kept = [id_ for id_ in ids if marks_start or id_ != self._space]
        return kept[:_PIECES_PER_TOKEN] or [self._closing]

    def embed(self, phrases: Sequence[str], look_up: Callable[[list[int]], Tensor]) -> Tensor:
        """The mean of each phrase's subword embeddings, out of context."""
        pieces = [self._split_token(phrase, marks_start=False) for phrase in phrases]
        ids, rows = torch.unique(
            torch.tensor([id_ for phrase in pieces for id_ in phrase]), return_inverse=True
        )
        starts = torch.tensor([0, *accumulate(map(len, pieces[:-1]))])
        return nn.functional.embedding_bag(rows, look_up(ids.tolist()).cpu(), starts)

    def framed(self, pieces: Pieces, lang: Lang) -> Pieces:
        """With one more entry before the tokens and one after: all that the encoder reads.

        A few words are too few for it to tell their language by, so a short sentence gets a lead-in.
        """
        is_short = sum(map(len, pieces)) <= _SHORT_SENTENCE
        lead_in = self.pieces(LANGUAGES[lang].lead_in) if is_short else []
        return [[self._opening, *(id_ for token in lead_in for id_ in token)], *pieces, [self._closing]]
