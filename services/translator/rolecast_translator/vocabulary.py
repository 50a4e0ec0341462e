"""From text to a translation model's ids and back, without importing transformers."""

import json
from collections.abc import Sequence

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from rolecast_translator.models import TranslationModel


class MarianVocabulary:
    def __init__(self, model: TranslationModel) -> None:
        self._pieces = SentencePieceProcessor(model_proto=(model.path / "source.spm").read_bytes())
        self._ids: dict[str, int] = json.loads((model.path / "vocab.json").read_bytes())
        self.unknown, self.end = self._ids["<unk>"], self._ids["</s>"]
        self._spelt = {id_: piece for piece, id_ in self._ids.items() if id_ not in (self.unknown, self.end)}

    def ids(self, text: str) -> list[int]:
        pieces = self._pieces.encode(text, out_type=str)
        return [*(self._ids.get(piece, self.unknown) for piece in pieces), self.end]

    def text(self, ids: Sequence[int]) -> str:
        return "".join(self._spelt.get(id_, "") for id_ in ids).replace("▁", " ")


class T5Vocabulary:
    def __init__(self, model: TranslationModel) -> None:
        def described() -> bytes:
            from rolecast_translator.conversion import described_tokenizer

            return described_tokenizer(model.path)

        self._tokenizer = Tokenizer.from_buffer(model.converted("tokenizer", described))
        self._tokenizer.encode_special_tokens = True
        self.unknown, self.end = map(self._tokenizer.token_to_id, ("<unk>", "</s>"))

    def ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def text(self, ids: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(ids), skip_special_tokens=True))
