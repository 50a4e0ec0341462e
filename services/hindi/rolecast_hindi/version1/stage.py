"""The Hindi-English stage: from raw code-mixed text to frames, each with its reasons."""

import gzip
from collections.abc import Sequence
from itertools import islice

import torch
from safetensors.torch import load_file

from rolecast_core.document import GivenWord
from rolecast_core.settings import Settings
from rolecast_core.stages import TextRequest, TracedText
from rolecast_core.tokens import Token
from rolecast_core.trace import SentenceTrace
from rolecast_hindi import folder
from rolecast_hindi.flags import flags_of
from rolecast_hindi.linear import LinearModel
from rolecast_hindi.normal_forms import COPULAS
from rolecast_hindi.sentences import given_tokens, short_runs, split_sentences, tokenize
from rolecast_hindi.version1.copulas import Arc, lower_copulas, raise_copulas
from rolecast_hindi.version1.frames import label_frames
from rolecast_hindi.version1.given import merged_tree, with_given_columns
from rolecast_hindi.version1.network import SyntaxNetwork, Vocabulary
from rolecast_hindi.version1.repairs import repaired
from rolecast_hindi.version1.syntax import Parsed, Tagged, Tagger, normalised


class HindiEnglishLabeller:
    def __init__(self, settings: Settings) -> None:
        if settings.threads:
            torch.set_num_threads(settings.threads)
        path = settings.hindi_model_dir or folder.SHIPPED
        with folder.reading(path) as manifest:
            self.models = {"labeller": manifest.name}
            self._lexicon = folder.load_lexicon(path)
            self._classifier = LinearModel.load(path / "roles.safetensors")
            vocabulary = Vocabulary.model_validate_json(
                gzip.decompress((path / "vocabulary.json.gz").read_bytes())
            )
            network = SyntaxNetwork(vocabulary)
            network.load_state_dict(load_file(path / "network.safetensors"))
        self._tagger = Tagger(network.eval(), self._lexicon)

    def __call__(self, batch: Sequence[TextRequest]) -> list[TracedText]:
        texts = [_runs_of(request) for request in batch]
        tagged = iter(self._tagger([run for runs in texts for run in runs]))
        answers = []
        for request, runs in zip(batch, texts, strict=True):
            own = list(islice(tagged, len(runs)))
            if request.words:
                sentences = [self._given(own, request.words)]
            else:
                sentences = [self._raw(each, request.text) for each in own]
            flags = flags_of([token for run in runs for token in run], self._lexicon)
            answers.append(TracedText(sentences=tuple(sentences), flags=flags))
        return answers

    def _raw(self, tagged: Sequence[Tagged], text: str) -> SentenceTrace:
        sentence = repaired(tagged, self._lexicon)
        # A token has "&" where the text has "&amp;".
        words = tuple(
            word.model_copy(update={"form": text[word.start : word.end]})
            for word in sentence.words(_universal(sentence))
        )
        return SentenceTrace(words=words, predicates=tuple(label_frames(sentence, self._classifier)))

    def _given(self, runs: Sequence[Sequence[Tagged]], given: Sequence[GivenWord]) -> SentenceTrace:
        sentence = repaired(_as_one(runs), self._lexicon)
        arcs = merged_tree(given, _universal(sentence))
        if any(word.upos or word.deprel or word.head is not None for word in given):
            degree_words = {at for at, form in enumerate(sentence.forms) if "degree" in form.senses}
            pairs = zip(sentence.tagged, raise_copulas(arcs, degree_words), strict=True)
            sentence = normalised([word._replace(arc=arc) for word, arc in pairs], self._lexicon)
        return SentenceTrace(
            words=tuple(map(with_given_columns, sentence.words(arcs), given)),
            predicates=tuple(label_frames(sentence, self._classifier)),
        )


def _runs_of(request: TextRequest) -> list[Sequence[Token]]:
    """What the network reads at a time: a sentence, or a part of a long one."""
    if request.words is None:
        return split_sentences(request.text, tokenize(request.text))
    return list(short_runs(given_tokens(request.words)))


def _as_one(runs: Sequence[Sequence[Tagged]]) -> list[Tagged]:
    """Each later run hangs from the root of the first."""
    root = next(id_ for id_, word in enumerate(runs[0], 1) if not word.arc.head)
    words = list(runs[0])
    for run in runs[1:]:
        offset = len(words)
        for word in run:
            upos, head, deprel = word.arc
            words.append(
                word._replace(arc=Arc(upos, head + offset, deprel) if head else Arc(upos, root, "parataxis"))
            )
    return words


def _universal(sentence: Parsed) -> list[Arc]:
    copulas = {at for at, form in enumerate(sentence.forms) if form.lemma in COPULAS}
    return lower_copulas([word.arc for word in sentence.tagged], copulas)
