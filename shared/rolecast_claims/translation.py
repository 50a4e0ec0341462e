"""The English of a frame's words, for lexicons that know no French."""

from rolecast_claims.clauses import span_of, verb_of
from rolecast_core.document import Argument, Frame, Sentence, TextLang
from rolecast_core.rolesets import lemma_of


def english_lemma(frame: Frame, sentence: Sentence) -> str | None:
    """The translation's own verb, unless it is a stray or half of a phrasal verb."""
    by_roleset = lemma_of(frame.roleset) if frame.roleset else None
    english = _counterpart(frame, sentence)
    if english is None or sentence.english_side is None:
        return by_roleset
    word = sentence.english_side.words[english.predicate.word - 1]
    fits = "_" not in (by_roleset or "") if english.roleset == frame.roleset else frame.source != "model"
    return word.lemma.lower() if word.upos == "VERB" and fits else by_roleset


def english_words(argument: Argument, frame: Frame, sentence: Sentence, lang: TextLang) -> str | None:
    side = sentence.english_side
    if side is None or sentence.doubtful_translation:
        return argument.text if lang == "en" else None
    linked = sorted({link.english for link in side.links if link.french in span_of(argument)})
    english = _counterpart(frame, sentence)
    for twin in english.arguments if english else ():
        if twin.role == argument.role and 2 * sum(at in span_of(twin) for at in linked) > len(linked):
            return twin.text
    if not linked:
        return None
    # Short gaps are words that French has no need of. A long one means that a link has strayed.
    if sentence.english and linked[-1] - linked[0] < 2 * len(linked):
        return sentence.english[side.words[linked[0]].start : side.words[linked[-1]].end]
    return " ".join(side.words[at].form for at in linked)


def _counterpart(frame: Frame, sentence: Sentence) -> Frame | None:
    """The English frame whose predicate is linked to this one's, by choice one with the same roleset."""
    side = sentence.english_side
    if side is None or sentence.doubtful_translation:
        return None
    evokers = (frame.predicate.word - 1, verb_of(frame))
    linked = {link.english for link in side.links if link.french in evokers}
    candidates = [english for english in side.frames if english.predicate.word - 1 in linked]
    return min(candidates, key=lambda english: english.roleset != frame.roleset, default=None)
