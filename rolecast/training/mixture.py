"""Reads a recipe's corpora, and sets how often an epoch reads each."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from multiprocessing import get_all_start_methods, get_context

from rolecast.corpora.coreference import coreference_passages
from rolecast.corpora.deep_syntax import deep_passage, read_deep
from rolecast.corpora.frame_examples import frame_examples
from rolecast.corpora.gold import GoldSentence, Passage
from rolecast.corpora.labelled_texts import is_dev, passage_of, read_offset_documents
from rolecast.corpora.projected import read_projected
from rolecast.corpora.treebanks import read_treebank
from rolecast.training.recipe import Recipe
from rolecast.training.variation import quotations
from rolecast_core.settings import Settings
from rolecast_core.wording import wording
from rolecast_models.hardware import thread_count


@dataclass(frozen=True)
class TrainingCorpus:
    passages: list[Passage]
    share: float
    """How many times an epoch reads it."""
    counts_senses: bool = True
    """Whether its frames count in the lexicon as they are."""
    translations: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often projection brought each roleset to each lemma."""

    @property
    def sentences(self) -> list[GoldSentence]:
        return [sentence for passage in self.passages for sentence in passage.sentences]


def read_corpora(recipe: Recipe) -> list[TrainingCorpus]:
    """The scarcer and the surer a corpus of French roles, the more often it is read."""
    cores = thread_count(Settings())
    is_worth_it = cores > 2 and "fork" in get_all_start_methods()
    with ProcessPoolExecutor(cores, get_context("fork")) if is_worth_it else ThreadPoolExecutor(1) as pool:
        english = pool.map(read_treebank, recipe.english, ["en"] * len(recipe.english))
        treebanks = pool.map(read_treebank, recipe.treebanks, ["fr"] * len(recipe.treebanks))
        examples = pool.map(frame_examples, [recipe.frame_files] if recipe.frame_files else [])
        deep = [pool.map(deep_passage, read_deep(path), chunksize=200) for path in recipe.deep]
        chains = pool.map(coreference_passages, recipe.coreference)
        projections = pool.map(read_projected, recipe.projected)
        files = (read_offset_documents(path, texts=recipe.texts, with_partial=True) for path in recipe.french)
        parts = defaultdict(list)
        for each in chain(*files):
            parts["dev" if is_dev(each) else "partial" if each.partial else "train"].append(each)
        made = quotations(parts["train"], random.Random(recipe.seed))
        corrections = read_offset_documents(recipe.corrections) if recipe.corrections else []
        labelled, partial, dev, quoted, corrected = [
            list(pool.map(passage_of, each, chunksize=200))
            for each in (parts["train"], parts["partial"], parts["dev"], made, corrections)
        ]
    overruled = _wordings(corrected)
    kept = [each for each in labelled if overruled.isdisjoint(_wordings([each]))]
    overruled |= _wordings([*labelled, *dev])
    read = list(projections)
    # A sentence counts once, however often it was retweeted.
    distinct = {wording(each.words): each for sentences, _ in read for each in sentences}
    projected = _alone(each for key, each in distinct.items() if key not in overruled)
    # Projected labels are the least sure, so in a run on everything they never outnumber the others.
    share = 1.0 if recipe.french_only or not kept else min(len(kept) / max(len(projected), 1), 1.0)
    return [
        *(TrainingCorpus(_alone(each), 1.0) for each in english),
        *(TrainingCorpus(_alone(each), 0.25, counts_senses=False) for each in examples),
        *(TrainingCorpus(_alone(each), 0.75 if rank else 1.0) for rank, each in enumerate(treebanks)),
        *(TrainingCorpus(list(each), 1.0) for each in deep),
        *(TrainingCorpus(each, 0.5) for each in chains),
        TrainingCorpus(kept, 1.5),
        TrainingCorpus(partial, 1.0),
        TrainingCorpus(quoted, 0.75, counts_senses=False),
        TrainingCorpus(corrected, 3.0),
        TrainingCorpus(projected, share, False, sum((senses for _, senses in read), Counter())),
    ]


def _alone(sentences: Iterable[GoldSentence]) -> list[Passage]:
    return [Passage((sentence,)) for sentence in sentences]


def _wordings(passages: Sequence[Passage]) -> set[str]:
    return {wording(sentence.words) for passage in passages for sentence in passage.sentences}
