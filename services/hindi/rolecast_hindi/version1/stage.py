"""The stage of a version 1 folder: from raw code-mixed text to frames, each with its reasons."""

import gzip
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import load_file

from rolecast_core.document import GivenWord, Word
from rolecast_core.settings import Settings
from rolecast_core.stages import TextRequest, TracedText
from rolecast_core.tokens import Token
from rolecast_core.trace import SentenceTrace
from rolecast_hindi import folder
from rolecast_hindi.flags import flags_of
from rolecast_hindi.linear import LinearModel
from rolecast_hindi.sentences import given_tokens, kept_columns, short_runs, split_sentences, tokenize
from rolecast_hindi.version1.copulas import lower_copulas, raise_copulas
from rolecast_hindi.version1.frames import label_frames
from rolecast_hindi.version1.given import as_one, merged_tree
from rolecast_hindi.version1.network import SyntaxNetwork, Vocabulary
from rolecast_hindi.version1.repairs import repaired
from rolecast_hindi.version1.sentence import TaggedWord, normalised
from rolecast_hindi.version1.tagger import Tagger


class Version1Stage:
    def __init__(self, path: Path, settings: Settings) -> None:
        if settings.threads:
            torch.set_num_threads(settings.threads)
        with folder.reading(path) as manifest:
            self.models = {"labeller": manifest.name}
            self._lexicon = folder.load_lexicon(path)
            self._classifier = LinearModel.load(path / "roles.safetensors")
            vocabulary = gzip.decompress((path / "vocabulary.json.gz").read_bytes())
            network = SyntaxNetwork(Vocabulary.model_validate_json(vocabulary))
            network.load_state_dict(load_file(path / "network.safetensors"))
        self._tagger = Tagger(network.eval(), self._lexicon)

    def __call__(self, batch: Sequence[TextRequest]) -> list[TracedText]:
        texts = [_runs_of(request) for request in batch]
        tagged = iter(self._tagger([run for runs in texts for run in runs]))
        answers = []
        for request, runs in zip(batch, texts, strict=True):
            own = list(islice(tagged, len(runs)))
            if request.words:
                sentences = [self._given(as_one(own), request.words)]
            else:
                sentences = [self._raw(each, request.text) for each in own]
            flags = flags_of([token for run in runs for token in run], self._lexicon)
            answers.append(TracedText(sentences=tuple(sentences), flags=flags))
        return answers

    def _raw(self, tagged: Sequence[TaggedWord], text: str) -> SentenceTrace:
        tree = repaired(normalised(tagged, self._lexicon))
        # A token has "&" where the text has "&amp;".
        words = (
            Word(**vars(each) | {"form": text[each.start : each.end]}) for each in lower_copulas(tree.words)
        )
        return SentenceTrace(words=tuple(words), predicates=tuple(label_frames(tree, self._classifier)))

    def _given(self, tagged: Sequence[TaggedWord], given: Sequence[GivenWord]) -> SentenceTrace:
        tree = repaired(normalised(tagged, self._lexicon))
        universal = merged_tree(given, lower_copulas(tree.words))
        if any(word.upos or word.deprel or word.head is not None for word in given):
            tree = normalised(raise_copulas(universal), self._lexicon)
        words = (
            Word(**vars(word.attached(arc.head, arc.deprel, arc.upos)) | kept_columns(columns))
            for word, arc, columns in zip(tree.words, universal, given, strict=True)
        )
        return SentenceTrace(words=tuple(words), predicates=tuple(label_frames(tree, self._classifier)))


def _runs_of(request: TextRequest) -> list[Sequence[Token]]:
    """What the network reads at a time: a sentence, or a part of a long one."""
    if request.words is None:
        return split_sentences(request.text, tokenize(request.text))
    return list(short_runs(given_tokens(request.words)))
