"""Scores the parser and the English labeller on treebanks."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast.evaluation.counts import Counts
from rolecast_core.document import GivenWord, Word
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets
from rolecast_core.spans import SpanFrame
from rolecast_core.stages import Parse, ParseRequest
from rolecast_core.word_sets import word_set

_UNIVERSAL_FEATURES = word_set(
    "PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm Mood Tense"
    " Aspect Voice Evident Polarity Person Polite"
)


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


def running_text(sentences: Sequence[GoldSentence]) -> ParseRequest:
    return ParseRequest(text=" ".join(sentence.text for sentence in sentences), lang=sentences[0].lang)


def score_raw_text(sentences: Sequence[GoldSentence], parse: Parse) -> dict[str, Counts]:
    """The UD scorer's F1s. Words match by their characters, and within a contraction by their forms."""
    gold: dict[Offsets, list[GoldWord]] = defaultdict(list)
    found: dict[Offsets, list[Word]] = defaultdict(list)
    spans, start = set(), 0
    for sentence in sentences:
        for expected in sentence.words:
            gold[start + expected.start, start + expected.end].append(expected)
        spans.add((start, start + len(sentence.text)))
        start += len(sentence.text) + 1
    for word in (word for words in parse.sentences for word in words):
        found[word.start, word.end].append(word)
    pairs: list[tuple[GoldWord, Word]] = []
    for span in gold.keys() & found.keys():
        wanted, got = ([each.form.lower() for each in side[span]] for side in (gold, found))
        is_plain = len(wanted) == len(got) == 1
        blocks = [(0, 0, 1)] if is_plain else SequenceMatcher(None, wanted, got).get_matching_blocks()
        for one, other, size in blocks:
            pairs += zip(gold[span][one : one + size], found[span][other : other + size], strict=True)
    right = {
        "Words": len(pairs),
        "Lemmas": sum(expected.lemma in (word.lemma, "_") for expected, word in pairs),
        "Features": sum(_universal(expected.feats) == _universal(word.feats) for expected, word in pairs),
    }
    totals = sum(map(len, found.values())), sum(map(len, gold.values()))
    scores = {"Sentences": Counts.of(spans, {(words[0].start, words[-1].end) for words in parse.sentences})}
    scores |= {measure: Counts(count, *totals) for measure, count in right.items()}
    return {f"{measure}, from raw text": counts for measure, counts in scores.items()}


def _universal(feats: str | None) -> set[str]:
    return {each for each in (feats or "").split("|") if each.partition("=")[0] in _UNIVERSAL_FEATURES}


def score_spans(sentence: GoldSentence, frames: Sequence[SpanFrame]) -> Counts:
    """Exact spans with their roles. The predicate itself, which was given, does not count."""
    reference, predicted = (
        {(frame.evoker.predicate, each.role, each.positions) for frame in side for each in frame.arguments}
        for side in (sentence.frames or (), frames)
    )
    return Counts.of(reference, predicted)


def as_offset_document(sentence: GoldSentence) -> OffsetDocument:
    def span(*words: int) -> Offsets:
        return sentence.words[words[0]].start, sentence.words[words[-1]].end

    frames = []
    for frame in sentence.frames or ():
        arguments = tuple(
            OffsetArgument(role=each.role, span=span(each.start, each.end - 1), head=span(each.head))
            for each in frame.arguments
        )
        frames.append(OffsetFrame(predicate=span(frame.evoker.predicate), arguments=arguments))
    return OffsetDocument(id="1", text=sentence.text, frames=tuple(frames))
