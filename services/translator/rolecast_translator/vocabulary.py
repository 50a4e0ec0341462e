"""From text to a translation model's tokens and back, without importing transformers."""

import json
from collections.abc import Sequence
from typing import Protocol

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from rolecast_translator.models import TranslationModel, quiet_transformers

END, UNKNOWN = "</s>", "<unk>"


class Vocabulary(Protocol):
    def tokens(self, text: str) -> list[str]: ...
    def text(self, tokens: Sequence[str]) -> str: ...


class MarianVocabulary:
    def __init__(self, model: TranslationModel) -> None:
        self._pieces = SentencePieceProcessor(model_proto=(model.path / "source.spm").read_bytes())
        self._known = frozenset(json.loads((model.path / "vocab.json").read_bytes()))

    def tokens(self, text: str) -> list[str]:
        pieces = self._pieces.encode(text, out_type=str)
        return [*(piece if piece in self._known else UNKNOWN for piece in pieces), END]

    def text(self, tokens: Sequence[str]) -> str:
        return "".join(token for token in tokens if token not in (END, UNKNOWN, "<pad>")).replace("▁", " ")


class T5Vocabulary:
    def __init__(self, model: TranslationModel) -> None:
        def described() -> bytes:
            quiet_transformers()
            from transformers import AutoTokenizer

            return str(AutoTokenizer.from_pretrained(model.path).backend_tokenizer.to_str()).encode()

        self._tokenizer = Tokenizer.from_buffer(model.converted("tokenizer", described))
        self._tokenizer.encode_special_tokens = True

    def tokens(self, text: str) -> list[str]:
        return self.spelt(self._tokenizer.encode(text).ids)

    def text(self, tokens: Sequence[str]) -> str:
        return str(self._tokenizer.decode(self.ids(tokens), skip_special_tokens=True))

    def ids(self, tokens: Sequence[str]) -> list[int]:
        return [id_ for token in tokens if (id_ := self._tokenizer.token_to_id(token)) is not None]

    def spelt(self, ids: Sequence[int]) -> list[str]:
        """The model has a few more outputs than there are tokens."""
        return [self._tokenizer.id_to_token(id_) or UNKNOWN for id_ in ids]
