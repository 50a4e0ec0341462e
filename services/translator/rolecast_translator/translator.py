"""The translator stage."""

import ctypes
import json
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.metadata import distributions
from itertools import islice

import ctranslate2
from transformers import AutoTokenizer

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import TranslationRequest
from rolecast_core.trace import Translation
from rolecast_translator.faults import find_fault
from rolecast_translator.models import prepare_model

_T5_PROMPT = "translate French to English: "
_LONGEST_CLAUSE = 70
_LONGEST_INPUT = 240
"""Tokens. It keeps input and output inside the 512 positions that these models have."""
_BATCH_SENTENCES = 32
_LIGATURES = {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
_CUBLAS = "libcublas.so.12"


class Translator:
    def __init__(self, settings: Settings) -> None:
        model = prepare_model(settings)
        self.models = {"translator": model.name}
        try:
            config = json.loads((model.path / "tokenizer" / "config.json").read_text())
            self._tokenizer = AutoTokenizer.from_pretrained(model.path / "tokenizer")
            self._model = ctranslate2.Translator(
                str(model.path),
                device=_device(settings),
                # Flan-T5 overflows in float16, so a GPU gets float32 beside int8 too.
                compute_type="int8_float32",
                intra_threads=settings.threads or 0,
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise ModelError(f"Cannot load the translator in {model.path}: {error}") from error
        self._prompt = _T5_PROMPT if config["model_type"] in ("t5", "mt5") else ""
        self._lock = threading.Lock()

    def __call__(self, batch: Sequence[TranslationRequest]) -> list[Translation]:
        with self._lock:
            # Given only punctuation, a model invents a sentence.
            texts = [self._spellable(each.text) if any(map(str.isalpha, each.text)) else "" for each in batch]
            clauses = [list(self._clauses(text.split())) for text in texts]
            translated = self._translate(list(dict.fromkeys(clause for each in clauses for clause in each)))
        translations = []
        for each in clauses:
            parts = [translated[clause] for clause in each] or [Translation(text="", fault="empty")]
            fault = next((part.fault for part in parts if part.fault), None)
            translations.append(Translation(text=" ".join(part.text for part in parts), fault=fault))
        return translations

    def _tokens(self, text: str) -> list[str]:
        return list(
            self._tokenizer.convert_ids_to_tokens(self._tokenizer.encode(text, split_special_tokens=True))
        )

    def _spellable(self, text: str) -> str:
        """A character that the model has no token for loses its accent, or else is left out."""
        unknown = self._tokenizer.unk_token
        for character in set(text):
            if not character.isascii() and unknown in self._tokens(character):
                plain = (
                    unicodedata.normalize("NFKD", _LIGATURES.get(character, character))
                    .encode("ascii", "ignore")
                    .decode()
                )
                text = text.replace(character, plain)
        return text

    def _clauses(self, words: list[str]) -> Iterator[str]:
        if len(words) <= _LONGEST_CLAUSE and len(self._tokens(" ".join(words))) <= _LONGEST_INPUT:
            yield from [" ".join(words)] if words else []
        elif len(words) == 1:
            characters = iter(words[0])
            yield from iter(lambda: "".join(islice(characters, _LONGEST_INPUT // 2)), "")
        else:
            middle = len(words) // 2
            cut = min(
                range(1, len(words)),
                key=lambda at: abs(at - middle) - middle * 0.6 * (words[at - 1][-1] in ",;:"),
            )
            yield from self._clauses(words[:cut])
            yield from self._clauses(words[cut:])

    def _translate(self, clauses: list[str]) -> dict[str, Translation]:
        sources = sorted(
            ((self._tokens(self._prompt + clause), clause) for clause in clauses),
            key=lambda each: len(each[0]),
        )
        translations = {}
        for start in range(0, len(sources), _BATCH_SENTENCES):
            group = sources[start : start + _BATCH_SENTENCES]
            limits = [len(tokens) * 5 // 4 + 8 for tokens, _ in group]
            results = self._model.translate_batch(
                [tokens for tokens, _ in group],
                beam_size=1,
                max_input_length=0,
                max_decoding_length=max(limits),
                return_end_token=True,
            )
            for (_, clause), limit, result in zip(group, limits, results, strict=True):
                # Its own limit, so that a translation does not depend on what shares its batch.
                tokens = result.hypotheses[0][:limit]
                ids = self._tokenizer.convert_tokens_to_ids(tokens)
                text = str(self._tokenizer.decode(ids, skip_special_tokens=True)).strip()
                finished = tokens[-1:] == [self._tokenizer.eos_token]
                translations[clause] = Translation(text=text, fault=find_fault(clause, text, finished))
        return translations


def _device(settings: Settings) -> str:
    """CTranslate2 needs CUDA 12's cuBLAS, which torch does not bring and the loader does not find."""
    if settings.device == "cpu" or not ctranslate2.get_cuda_device_count():
        return settings.device
    packaged = [
        str(file.locate())
        for package in distributions(name="nvidia-cublas-cu12")
        for file in package.files or ()
        if file.name == _CUBLAS
    ]
    try:
        ctypes.CDLL(packaged[0] if packaged else _CUBLAS)
    except OSError:
        if settings.device == "cuda":
            raise
        return "cpu"
    return "cuda"
