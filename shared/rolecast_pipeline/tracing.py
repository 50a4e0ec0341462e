"""Takes a batch of parsed sentences through the stages that label them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from rolecast_core.document import Claim, Lang, Link, Word
from rolecast_core.errors import BadInput
from rolecast_core.spans import Evoker
from rolecast_core.stages import (
    Alignment,
    AlignRequest,
    Encoding,
    Labelling,
    LabelRequest,
    Parse,
    ParseRequest,
    ProjectRequest,
    Stage,
    TranslationRequest,
)
from rolecast_core.trace import SentenceEdit, SentenceTrace, Translation, supplied
from rolecast_pipeline.faithfulness import find_doubt
from rolecast_pipeline.pairing import clean_text

_FAULTS = {
    "empty": "is empty",
    "loop": "repeats itself",
    "cut-off": "is cut off",
    "negation": "seems to change a negation",
    "number": "seems to change a number",
    "name": "seems to change a name",
    "omission": "seems to leave something out",
}
_NO_EDIT = SentenceEdit()

Projecting = Literal["projection", "fcfa"]


class Stages(dict[str, Stage[Any, Any]]):
    """By name, and as attributes: `stages.french_srl`."""

    def __getattr__(self, name: str) -> Stage[Any, Any]:
        try:
            return self[name.replace("_", "-")]
        except KeyError:
            raise AttributeError(name) from None


@dataclass(frozen=True)
class Parsed:
    lang: Lang
    words: tuple[Word, ...]
    encoding: Encoding | None = None
    claims: tuple[Claim, ...] = ()
    given: str | None = None
    """The English that came with the text."""
    edit: SentenceEdit = _NO_EDIT

    def to_label(self, proposals: tuple[Evoker, ...] | None = None) -> LabelRequest:
        encoding = self.encoding
        if encoding and encoding.inner:
            encoding = Encoding(model=encoding.model, vectors=encoding.vectors)
        return LabelRequest(words=self.words, encoding=encoding, proposals=proposals)

    def to_align(self, english: "Parsed") -> AlignRequest:
        return AlignRequest(
            english=english.words,
            french=self.words,
            lang=self.lang,
            english_encoding=english.encoding,
            french_encoding=self.encoding,
        )


def sentences_in(parse: Parse, lang: Lang) -> list[Parsed]:
    columns = zip_longest(parse.sentences, parse.encodings, parse.claims)
    return [Parsed(lang, words, encoding, claims or ()) for words, encoding, claims in columns]


def label_directly(labeller: Stage[LabelRequest, Labelling], batch: Sequence[Parsed]) -> list[SentenceTrace]:
    labellings = labeller([sentence.to_label() for sentence in batch])
    return [_unprojected(*pair, None) for pair in zip(batch, labellings, strict=True)]


def project(stages: Stages, batch: Sequence[Parsed], method: Projecting, check: bool) -> list[SentenceTrace]:
    translations = _translate(stages, batch, check)
    sound = [at for at, translation in enumerate(translations) if translation.fault is None]
    faulty = [at for at, translation in enumerate(translations) if translation.fault]
    projected = (
        _project(stages, [(batch[at], translations[at]) for at in sound], method, check) if sound else []
    )
    traces = dict(zip(sound, projected, strict=True))
    # Without the check there is no French labeller to fall back on.
    requests = [batch[at].to_label() for at in faulty]
    labellings = stages.french_srl(requests) if faulty and check else [Labelling(frames=())] * len(faulty)
    for at, labelling in zip(faulty, labellings, strict=True):
        traces[at] = _unprojected(batch[at], labelling, translations[at])
    return [traces[at] for at in range(len(batch))]


def _unprojected(sentence: Parsed, labelling: Labelling, translation: Translation | None) -> SentenceTrace:
    reason = "The labeller reads this word as a predicate."
    if translation and translation.fault:
        reason = f"The translation {_FAULTS[translation.fault]}, so the French labeller supplies the frame."
    predicates = tuple(supplied(frame, reason) for frame in labelling.frames)
    return SentenceTrace(
        words=sentence.words, translation=translation, predicates=predicates, claims=sentence.claims
    )


def _translate(stages: Stages, sentences: Sequence[Parsed], check: bool) -> list[Translation]:
    """A person's edit is taken on trust. Our own translation gets a second attempt."""
    texts = [clean_text(each.words) for each in sentences]

    def checked(at: int, translation: Translation, attempt: int = 0) -> Translation:
        doubt = translation.fault or find_doubt(texts[at], translation.text, sentences[at].lang, attempt)
        if doubt is None or not any(map(str.isalpha, texts[at])):
            return translation
        return translation.model_copy(
            update={"doubtful": True, "fault": doubt if check else translation.fault}
        )

    def translated(positions: list[int], again: bool) -> dict[int, Translation]:
        requests = [
            TranslationRequest(text=texts[at], lang=sentences[at].lang, again=again) for at in positions
        ]
        made = stages.translator(requests) if requests else []
        return {at: checked(at, each, 1 + again) for at, each in zip(positions, made, strict=True)}

    found = {}
    for at, sentence in enumerate(sentences):
        if edited := (sentence.edit.english or "").strip():
            found[at] = Translation(text=edited, given=True)
        elif sentence.given:
            found[at] = checked(at, Translation(text=sentence.given, given=True))
    first = translated([at for at in range(len(sentences)) if at not in found], again=False)
    second = translated([at for at, each in first.items() if each.doubtful], again=True)
    found |= first | {at: each for at, each in second.items() if not each.doubtful}
    return [found[at] for at in range(len(sentences))]


def _project(
    stages: Stages, pairs: Sequence[tuple[Parsed, Translation]], method: Projecting, check: bool
) -> list[SentenceTrace]:
    french, translations = zip(*pairs, strict=True)
    parses = stages.parser(
        [
            ParseRequest(text=each.text, lang="en", one_sentence=True, with_encodings=True, to_align=True)
            for each in translations
        ]
    )
    english = [sentences_in(parse, "en")[0] if parse.sentences else Parsed("en", ()) for parse in parses]
    labellings = stages.english_srl([each.to_label() for each in english])
    alignments = stages.aligner(
        [target.to_align(source) for target, source in zip(french, english, strict=True)]
    )
    requests = [
        ProjectRequest(
            method=method,
            french=target.words,
            lang=target.lang,
            english=source.words,
            frames=labelling.frames if target.edit.frames is None else target.edit.frames,
            links=_edited_links(alignment, target, len(source.words)),
            trust_links=target.edit.links is not None,
            english_given=translation.given,
            predicates_only=check,
        )
        for (target, translation), source, labelling, alignment in zip(
            pairs, english, labellings, alignments, strict=True
        )
    ]
    projections = stages.projector(requests)
    if check:
        questions = [
            target.to_label(tuple(trace.frame.evoker for trace in projection.predicates if trace.frame))
            for target, projection in zip(french, projections, strict=True)
        ]
        requests = [
            request.model_copy(update={"predicates_only": False, "labelling": answer})
            for request, answer in zip(requests, stages.french_srl(questions), strict=True)
        ]
        projections = stages.projector(requests)
    return [
        SentenceTrace(
            words=target.words,
            translation=translation,
            english_words=request.english,
            links=request.links,
            link_steps=projection.link_steps,
            predicates=projection.predicates,
            claims=target.claims,
        )
        for (target, translation), request, projection in zip(pairs, requests, projections, strict=True)
    ]


def _edited_links(alignment: Alignment, sentence: Parsed, english_words: int) -> tuple[Link, ...]:
    if sentence.edit.links is None:
        return alignment.links
    for english, french in sentence.edit.links:
        if not (0 <= english < english_words and 0 <= french < len(sentence.words)):
            raise BadInput(f"The link {english}-{french} names a word that the sentence pair does not have.")
    scored = {(link.english, link.french): link for link in alignment.links}
    pairs = sorted(set(sentence.edit.links))
    return tuple(scored.get(pair) or Link(english=pair[0], french=pair[1], score=1.0) for pair in pairs)
