"""Scores the parser and the English labeller on treebanks, with the words given."""

from collections.abc import Sequence

from rolecast.corpora.gold import GoldSentence
from rolecast.evaluation.counts import Counts
from rolecast_core.document import GivenWord, Word
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame
from rolecast_core.spans import SpanFrame
from rolecast_core.stages import ParseRequest


def words_only(sentence: GoldSentence) -> ParseRequest:
    words = tuple(GivenWord(form=word.form, start=word.start, end=word.end) for word in sentence.words)
    return ParseRequest(text=sentence.text, lang=sentence.lang, words=words)


def score_syntax(sentence: GoldSentence, words: Sequence[Word]) -> dict[str, Counts]:
    """As in the CoNLL 2018 shared task: punctuation counts, and relation subtypes do not."""
    pairs = list(zip(sentence.words, words, strict=True))
    right = {
        "UPOS": sum(gold.upos == word.upos for gold, word in pairs),
        "Features": sum(gold.feats == word.feats for gold, word in pairs),
        "Lemmas": sum(gold.lemma == word.lemma for gold, word in pairs),
        "UAS": sum(gold.head == word.head for gold, word in pairs),
        "LAS": sum(
            gold.head == word.head and (gold.deprel or "").partition(":")[0] == word.deprel.partition(":")[0]
            for gold, word in pairs
        ),
    }
    return {measure: Counts(count, len(pairs), len(pairs)) for measure, count in right.items()}


def score_spans(sentence: GoldSentence, frames: Sequence[SpanFrame]) -> Counts:
    """Exact spans with their roles. The predicate itself, which was given, does not count."""
    reference = {
        (frame.predicate, *argument) for frame in sentence.frames or () for argument in frame.arguments
    }
    predicted = {
        (frame.evoker.predicate, argument.role, argument.start, argument.end)
        for frame in frames
        for argument in frame.arguments
    }
    return Counts.of(reference, predicted)


def as_offset_document(sentence: GoldSentence) -> OffsetDocument:
    words = sentence.words
    frames = tuple(
        OffsetFrame(
            predicate=(words[frame.predicate].start, words[frame.predicate].end),
            roleset=frame.roleset,
            arguments=tuple(
                OffsetArgument(
                    role=role,
                    span=(words[start].start, words[end - 1].end),
                    head=(words[head].start, words[head].end),
                )
                for (role, start, end), head in zip(frame.arguments, frame.heads, strict=True)
            ),
        )
        for frame in sentence.frames or ()
    )
    return OffsetDocument(id="1", text=sentence.text, frames=frames)
