"""The translator stage."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import TranslationRequest
from rolecast_core.trace import Translation
from rolecast_models.hardware import model_threads
from rolecast_translator.decoding import Decoder
from rolecast_translator.faults import find_fault
from rolecast_translator.models import prepare_model
from rolecast_translator.vocabulary import MarianVocabulary, T5Vocabulary

_LONGEST_CLAUSE = 70
_LONGEST_INPUT = 240
"""Tokens. It keeps input and output inside the 512 positions that these models have."""
_BATCHES_AT_ONCE = 2
_CLAUSE_END = re.compile(r"(?<=.{25}[,;:.!?]) (?=[^,;:]{25})")
_LIGATURES = {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}


class Translator:
    def __init__(self, settings: Settings) -> None:
        model = prepare_model(settings)
        self.models = {"translator": model.name}
        self._model = model
        try:
            self._vocabulary = MarianVocabulary(model) if model.is_marian else T5Vocabulary(model)
            # Flan-T5 overflows in float16, so every precision but float32 means int8.
            self._decoder = Decoder(model, settings.precision != "float32", model_threads(settings))
        except Exception as error:  # transformers and the runtime share no base error.
            raise ModelError(f"Cannot load the translator in {model.path}: {error}") from error
        self._turns = threading.Semaphore(_BATCHES_AT_ONCE)

    def __call__(self, batch: Sequence[TranslationRequest]) -> list[Translation]:
        # Given only punctuation, a model invents a sentence.
        texts = [self._spellable(each.text) if any(map(str.isalpha, each.text)) else "" for each in batch]
        clauses = [
            [
                (self._model.prompt(each.lang, each.again), clause)
                for part in self._parts(text, each.again)
                for clause in self._clauses(part.split())
            ]
            for each, text in zip(batch, texts, strict=True)
        ]
        translated = self._translate(list(dict.fromkeys(clause for each in clauses for clause in each)))
        translations = []
        for each in clauses:
            parts = [translated[clause] for clause in each] or [Translation(text="", fault="empty")]
            fault = next((part.fault for part in parts if part.fault), None)
            translations.append(Translation(text=" ".join(part.text for part in parts), fault=fault))
        return translations

    def _spellable(self, text: str) -> str:
        """A character that the model has no token for loses its accent, or else is left out."""
        for character in set(text):
            if not character.isascii() and self._vocabulary.unknown in self._vocabulary.ids(character):
                plain = unicodedata.normalize("NFKD", _LIGATURES.get(character, character))
                text = text.replace(character, plain.encode("ascii", "ignore").decode())
        return text

    def _parts(self, text: str, again: bool) -> list[str]:
        """With no prompt to change, Marian's second attempt goes clause by clause."""
        return _CLAUSE_END.split(text) if again and self._model.is_marian else [text]

    def _clauses(self, words: list[str]) -> Iterator[str]:
        if len(words) <= _LONGEST_CLAUSE and len(self._vocabulary.ids(" ".join(words))) <= _LONGEST_INPUT:
            yield from [" ".join(words)] if words else []
        elif len(words) == 1:
            size = _LONGEST_INPUT // 2
            yield from (words[0][at : at + size] for at in range(0, len(words[0]), size))
        else:
            middle = len(words) // 2
            cut = min(
                range(1, len(words)),
                key=lambda at: abs(at - middle) - middle * 0.6 * (words[at - 1][-1] in ",;:"),
            )
            yield from self._clauses(words[:cut])
            yield from self._clauses(words[cut:])

    def _translate(self, clauses: list[tuple[str, str]]) -> dict[tuple[str, str], Translation]:
        """Each clause comes after its prompt."""
        sources = [self._vocabulary.ids(prompt.format(clause)) for prompt, clause in clauses]
        # Each has its own limit, so that a translation does not depend on what shares its batch.
        limits = [len(tokens) * 5 // 4 + 8 for tokens in sources]
        with self._turns:
            targets = self._decoder(sources, limits) if sources else []
        translations = {}
        for clause, tokens in zip(clauses, targets, strict=True):
            text = self._vocabulary.text(tokens).strip()
            fault = find_fault(clause[1], text, finished=tokens[-1:] == [self._vocabulary.end])
            translations[clause] = Translation(text=text, fault=fault)
        return translations
