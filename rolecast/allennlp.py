"""Stands in for AllenNLP's semantic role predictor: change the import, and keep the code."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, compress
from os import PathLike
from pathlib import PurePath
from typing import Any

from rolecast.api import stream
from rolecast_core.document import Document, GivenWord, Method, Record, TextLang
from rolecast_core.errors import BadInput, EmptyText
from rolecast_formats.allennlp import describe, language_of, prediction
from rolecast_service.errors import error_from

JsonDict = dict[str, Any]

_NAMES_ROLES = re.compile(r"srl|semantic.?role", re.IGNORECASE)


class Predictor:
    """Each sentence is labelled in its own language, French or English, unless `lang` is given."""

    make_srl_string = staticmethod(describe)

    def __init__(
        self, *, lang: TextLang | None = None, method: Method = "projection", min_confidence: float = 0.0
    ) -> None:
        self._lang = lang
        self._stream = partial(stream, method=method, min_confidence=min_confidence)

    @classmethod
    def from_path(
        cls,
        archive_path: str | PathLike[str] = "srl",
        predictor_name: str | None = None,
        *_devices: object,
        lang: TextLang | None = None,
        method: Method = "projection",
        min_confidence: float = 0.0,
        **_loading: object,
    ) -> "Predictor":
        """The archive is never opened and `cuda_device` is not read: Rolecast's settings decide both.

        Its name, or `predictor_name`, must say that it labels semantic roles.
        """
        if not _NAMES_ROLES.search(predictor_name or "/".join(PurePath(archive_path).parts[-2:])):
            raise BadInput(
                f"Rolecast stands in for AllenNLP's semantic role labeller only, and "
                f"{predictor_name or archive_path} does not look like it. "
                'If it is, pass predictor_name="semantic_role_labeling".'
            )
        return cls(lang=lang, method=method, min_confidence=min_confidence)

    def predict(self, sentence: str) -> JsonDict:
        return self.predict_json({"sentence": sentence})

    def predict_json(self, inputs: Mapping[str, Any]) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: Sequence[Mapping[str, Any]]) -> list[JsonDict]:
        return self._predict([Record(text=each["sentence"]) for each in inputs])

    def predict_tokenized(self, tokenized_sentence: Sequence[str]) -> JsonDict:
        """The answer has exactly these words."""
        if not all(token.strip() for token in tokenized_sentence):
            raise BadInput("A token is empty or only white space. Leave such tokens out.")
        starts = accumulate((len(token) + 1 for token in tokenized_sentence), initial=0)
        words = tuple(
            GivenWord(form=token, start=start, end=start + len(token))
            for token, start in zip(tokenized_sentence, starts, strict=False)
        )
        return self._predict([Record(text=" ".join(tokenized_sentence), words=words)])[0]

    def load_line(self, line: str) -> JsonDict:
        inputs: JsonDict = json.loads(line)
        return inputs

    def dump_line(self, outputs: JsonDict) -> str:
        return json.dumps(outputs) + "\n"

    def _predict(self, records: Sequence[Record]) -> list[JsonDict]:
        langs: list[TextLang] = [self._lang or language_of(record.text) for record in records]
        labelled = {
            lang: self._stream(compress(records, [own == lang for own in langs]), lang=lang)
            for lang in set(langs)
        }
        return [_answer(next(labelled[lang])) for lang in langs]


SemanticRoleLabelerPredictor = Predictor


def load_predictor(model_id: str = "srl", *_: object, **options: Any) -> Predictor:
    return Predictor.from_path(model_id, **options)


def _answer(document: Document) -> JsonDict:
    """AllenNLP answered an empty sentence with empty lists."""
    if document.error and document.error.code != EmptyText.code:
        raise error_from(document.error.code, document.error.detail)
    return prediction(document, document.sentences).model_dump()
