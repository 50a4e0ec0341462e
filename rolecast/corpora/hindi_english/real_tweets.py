"""Real tweets, one a line, and the labels that stand off from them by line and offsets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast.corpora.hindi_english.data_files import json_lines
from rolecast.corpora.hindi_english.tweets import ROLES
from rolecast.corpora.labelled_texts import with_frames
from rolecast_core.document import Frozen
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument, OffsetFrame
from rolecast_hindi.lexicon import CLOSE, Lexicon
from rolecast_hindi.normal_forms import COPULAS, for_encoder
from rolecast_hindi.sentences import token_sentences

_NEAR = 0.6
"""The share of two texts' words that are in both."""


class _Labels(Frozen):
    line: int
    frames: tuple[OffsetFrame, ...]


def read_labels(path: Path, tweets: Mapping[int, str]) -> list[OffsetDocument]:
    documents = []
    for place, labels in json_lines(path, _Labels, "labels"):
        text = tweets.get(labels.line, "")
        arguments = [each for frame in labels.frames for each in frame.arguments]
        spans = [*(frame.predicate for frame in labels.frames), *(each.span for each in arguments)]
        if not text or not all(0 <= start < end <= len(text) for start, end in spans):
            raise BadInput(f"{place} does not fit line {labels.line} of the tweets.")
        if unknown := {each.role for each in arguments}.difference(ROLES):
            raise BadInput(f"{place}: {min(unknown)} is not a role.")
        documents.append(OffsetDocument(id=str(labels.line), text=text, frames=labels.frames, lang="hi-en"))
    return documents


def far_from(texts: Iterable[str], others: Iterable[str]) -> list[str]:
    """The texts that nearly match none of the others."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w\w+", re.sub(r"(?:@|https?:|pic\.tw)\S+", "", text.lower())))

    bags, holders = list(map(words, others)), defaultdict(list)
    for at, bag in enumerate(bags):
        for word in bag:
            holders[word].append(at)

    def is_near(own: set[str]) -> bool:
        shared = Counter(at for word in own for at in holders[word])
        return any(both >= _NEAR * (len(own) + len(bags[at]) - both) for at, both in shared.items())

    return [text for text in texts if not is_near(words(text))]


def sentences_of(document: OffsetDocument, lexicon: Lexicon) -> Iterator[GoldSentence]:
    """They have no tree. Their verbs, and the languages that the lexicon is sure of, teach the tagger."""
    verbs = {frame.predicate[0] for frame in document.frames}
    for tokens in token_sentences(document.text):
        words = []
        for (_, start, end, _), norm in zip(tokens, for_encoder(tokens, lexicon), strict=True):
            form = document.text[start:end]
            readings = lexicon.readings(form)
            hindi = [entry for far, entry in readings.hindi if far <= CLOSE]
            english = lexicon.english_entries(readings)
            is_verb = start in verbs and COPULAS.isdisjoint(entry.lemma for entry in (*hindi, *english))
            is_plain = norm.isalpha() and norm.islower() and all(entry.upos != "PROPN" for entry in hindi)
            lang = "hi" * bool(hindi) + "en" * bool(readings.english) if is_plain else ""
            words.append(GoldWord(form, norm, start, end, upos="VERB" if is_verb else "?", feats=lang))
        yield with_frames(GoldSentence("hi-en", document.text, tuple(words)), document)
