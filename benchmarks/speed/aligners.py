"""Rolecast's aligner and the SimAlign package, each from bare words to links, on the same pairs."""

from collections.abc import Callable, Sequence

from rolecast.assembly import build_stages
from rolecast.evaluation.alignment import AlignedPair, alignment_scores, read_aligned_pairs
from rolecast_core.document import Link, Word
from rolecast_core.settings import Settings
from rolecast_core.stages import AlignRequest, ParseRequest
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS
from speed.measurements import Aligned, Stopwatch
from speed.texts import Data

_TUNED_ON = 100
_WARM_UP = 8

_Aligning = Callable[[Sequence[AlignedPair]], Sequence[Sequence[Link]]]


def rolecast(data: Data) -> Aligned:
    """No parser runs first, so the aligner pays for encoding both sentences."""
    pairs, aligner = _pairs(data), build_stages(Settings()).aligner

    def align(batch: Sequence[AlignedPair]) -> list[Sequence[Link]]:
        requests = [AlignRequest(english=_words(each.english), french=_words(each.french)) for each in batch]
        return [answer.links for answer in aligner(requests)]

    return _measure(align, pairs)


def simalign(data: Data) -> Aligned:
    """Its default model and layer, with only Argmax, the cheapest of its three matchings."""
    pairs = _pairs(data)
    from simalign import SentenceAligner

    from speed.baseline import ALIGNMENT_LAYER, MULTILINGUAL_BERT

    aligner = SentenceAligner(model=MULTILINGUAL_BERT, layer=ALIGNMENT_LAYER, matching_methods="a")

    def align(batch: Sequence[AlignedPair]) -> list[list[Link]]:
        found = (aligner.get_word_aligns(each.english.text, each.french.text)["inter"] for each in batch)
        return [[Link(english=one, french=other, score=1) for one, other in links] for links in found]

    return _measure(align, pairs)


def _pairs(data: Data) -> list[AlignedPair]:
    return read_aligned_pairs(data.file("alignment/enfr.src-tgt"), data.file("alignment/enfr.gold"))


def _measure(align: _Aligning, pairs: Sequence[AlignedPair]) -> Aligned:
    align(pairs[:_TUNED_ON][-_WARM_UP:])
    pairs = pairs[_TUNED_ON:]
    with (watch := Stopwatch()).running():
        found = [
            links
            for start in range(0, len(pairs), BATCH_DOCUMENTS)
            for links in align(pairs[start : start + BATCH_DOCUMENTS])
        ]
    return Aligned(
        **dict(watch.timing([pair.french.text for pair in pairs])),
        error_rate=alignment_scores(pairs, found)["Alignment error rate"],
    )


def _words(sentence: ParseRequest) -> tuple[Word, ...]:
    unparsed = {"lemma": "_", "upos": "X", "feats": "_", "head": 0, "deprel": "dep"}
    return tuple(
        Word.model_validate(dict(word) | unparsed | {"id": at, "norm": word.form})
        for at, word in enumerate(sentence.words or (), start=1)
    )
