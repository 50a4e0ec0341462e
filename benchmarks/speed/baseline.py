"""The published pipeline on stock transformers: one text at a time, in float32.

It pays for its three models alone: cleaning, tagging, decoding roles, projecting and writing are free.
"""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from rolecast.assembly import build_stages
from rolecast_core.document import Word
from rolecast_core.settings import Settings
from rolecast_core.stages import ParseRequest
from rolecast_translator.models import prepare_model
from speed.measurements import BaselinePass, Stopwatch
from speed.texts import Data, Genre, without_noise

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
ALIGNMENT_LAYER = 8
_BERT = "google-bert/bert-base-uncased"


def measure(data: Data) -> dict[Genre, BaselinePass]:
    pipeline = _PublishedPipeline(Settings())
    with torch.inference_mode():
        pipeline.run(data.corpora["tweets"].warm_up[:2])
        return {genre: pipeline.run(corpus.small) for genre, corpus in data.corpora.items()}


def _load(kind: Any, name: str, **options: Any) -> tuple[Any, Any]:
    return AutoTokenizer.from_pretrained(name), kind.from_pretrained(name, dtype=torch.float32, **options)


class _PublishedPipeline:
    def __init__(self, settings: Settings) -> None:
        translator = prepare_model(settings)
        self._prompt = translator.prompt()
        self._translator = _load(AutoModelForSeq2SeqLM, str(translator.path))
        self._labeller = _load(AutoModel, _BERT, add_pooling_layer=False)
        self._aligner = _load(AutoModel, MULTILINGUAL_BERT, add_pooling_layer=False)
        self._tagger = build_stages(settings).parser

    def run(self, texts: Sequence[str]) -> BaselinePass:
        whole, translating, labelling, aligning = (Stopwatch() for _ in range(4))
        french = [without_noise(text) for text in texts]
        with whole.running(), translating.running():
            english = [self._translate(text) for text in french]
        with whole.running(), aligning.running():
            for pair in zip(english, french, strict=True):
                self._align(*pair)
        parses = self._tagger([ParseRequest(text=text, lang="en", one_sentence=True) for text in english])
        with whole.running(), labelling.running():
            verbs = sum(self._label(words) for parse in parses for words in parse.sentences)
        stages = {"translator": translating, "english-srl": labelling, "aligner": aligning}
        return BaselinePass(
            **dict(whole.timing(texts)),
            stage_seconds={name: watch.seconds for name, watch in stages.items()},
            verbs=verbs,
        )

    def _translate(self, french: str) -> str:
        """Rolecast's own decoding: greedy, and stopped at the same length when the model loops."""
        tokenizer, model = self._translator
        inputs = tokenizer(self._prompt.format(french), return_tensors="pt", truncation=True)
        longest = inputs["input_ids"].shape[1] * 5 // 4 + 8
        [ids] = model.generate(**inputs, num_beams=1, do_sample=False, max_new_tokens=longest)
        return str(tokenizer.decode(ids, skip_special_tokens=True))

    def _label(self, words: Sequence[Word]) -> int:
        """As in AllenNLP's predictor, an auxiliary is a verb, and a text's passes go in one batch."""
        tokenizer, model = self._labeller
        verbs = [at for at, word in enumerate(words) if word.upos in ("VERB", "AUX")]
        if verbs:
            inputs = tokenizer([word.form for word in words], is_split_into_words=True, truncation=True)
            model(
                input_ids=torch.tensor([inputs["input_ids"]] * len(verbs)),
                token_type_ids=torch.tensor(
                    [[int(owner == verb) for owner in inputs.word_ids()] for verb in verbs]
                ),
            )
        return len(verbs)

    def _align(self, english: str, french: str) -> None:
        tokenizer, model = self._aligner
        inputs = tokenizer([english, french], return_tensors="pt", padding=True, truncation=True)
        states = model(**inputs, output_hidden_states=True).hidden_states[ALIGNMENT_LAYER]
        source, target = torch.nn.functional.normalize(states, dim=-1)
        (source @ target.T).argmax(dim=1)
