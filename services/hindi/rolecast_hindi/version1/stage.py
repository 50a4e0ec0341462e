"""The stage of a version 1 folder: from raw code-mixed text to frames, each with its reasons."""

import gzip
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import load_file

from rolecast_core.document import GivenWord
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_core.stages import TextRequest, TracedText
from rolecast_core.trace import SentenceTrace
from rolecast_hindi import folder
from rolecast_hindi.flags import flags_of
from rolecast_hindi.linear import LinearModel
from rolecast_hindi.sentences import kept_columns, short_runs, token_sentences
from rolecast_hindi.version1.copulas import lower_copulas, raise_copulas
from rolecast_hindi.version1.frames import label_frames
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
        # The network reads a long given sentence in parts.
        split = (token_sentences(request.text, request.words) for request in batch)
        texts = [[run for tokens in sentences for run in short_runs(tokens)] for sentences in split]
        tagged = iter(self._tagger([run for runs in texts for run in runs]))
        answers = []
        for request, runs in zip(batch, texts, strict=True):
            own = list(islice(tagged, len(runs)))
            if request.words:
                sentences = [self._given(_as_one(own), request.words)]
            else:
                sentences = [self._raw(each, request.text) for each in own]
            answers.append(TracedText(sentences=tuple(sentences), flags=flags_of(runs, self._lexicon)))
        return answers

    def _raw(self, tagged: Sequence[TaggedWord], text: str) -> SentenceTrace:
        tree = repaired(normalised(tagged, self._lexicon))
        # A token has "&" where the text has "&amp;".
        words = (each.plain(form=text[each.start : each.end]) for each in lower_copulas(tree.words))
        return SentenceTrace(words=tuple(words), predicates=tuple(label_frames(tree, self._classifier)))

    def _given(self, tagged: Sequence[TaggedWord], given: Sequence[GivenWord]) -> SentenceTrace:
        tree = repaired(normalised(tagged, self._lexicon))
        universal = merged_tree(given, lower_copulas(tree.words))
        if any(word.upos or word.deprel or word.head is not None for word in given):
            tree = normalised(raise_copulas(universal), self._lexicon)
        words = (
            word.plain(upos=arc.upos, head=arc.head, deprel=arc.deprel, **kept_columns(columns))
            for word, arc, columns in zip(tree.words, universal, given, strict=True)
        )
        return SentenceTrace(words=tuple(words), predicates=tuple(label_frames(tree, self._classifier)))


def _as_one(runs: Sequence[Sequence[TaggedWord]]) -> list[TaggedWord]:
    """Each later run hangs from the root of the first."""
    root = next(word.id for word in runs[0] if not word.head)
    words = list(runs[0])
    for run in runs[1:]:
        offset = len(words)
        for word in run:
            head, deprel = (word.head + offset, word.deprel) if word.head else (root, "parataxis")
            words.append(word.model_copy(update={"id": word.id + offset, "head": head, "deprel": deprel}))
    return words


def merged_tree(given: Sequence[GivenWord], parsed: Sequence[TaggedWord]) -> list[TaggedWord]:
    """Given columns stay. A word with no HEAD takes the parser's, unless that would break the tree."""
    heads = {id_: word.head for id_, word in enumerate(given, 1) if word.head is not None}
    if not all(0 <= head <= len(given) for head in heads.values()):
        raise BadInput("A HEAD names a word that the sentence does not have.")

    def top(id_: int) -> int:
        for _ in range(len(given) + 1):
            if not heads.get(id_):
                return id_
            id_ = heads[id_]
        raise BadInput(f"The HEAD column is not a tree: word {id_} is in a cycle.")

    tops = {top(id_) for id_ in range(1, len(given) + 1)}
    parsed_root = next(word.id for word in parsed if not word.head)
    root = next((id_ for id_, head in heads.items() if not head), top(parsed_root))
    heads[root] = 0
    for id_ in sorted(tops - heads.keys()):
        head = parsed[id_ - 1].head
        heads[id_] = head if head and top(head) != id_ else root
    words = []
    for columns, word in zip(given, parsed, strict=True):
        deprel = "root" if not heads[word.id] else word.deprel if word.head else "parataxis"
        words.append(word.attached(heads[word.id], columns.deprel or deprel, columns.upos))
    return words
