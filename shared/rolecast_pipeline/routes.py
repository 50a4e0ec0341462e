"""Which stages label a text, by its language and the method asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rolecast_core.document import Lang, Method, Options, Record, TextLang
from rolecast_core.stages import LabelRequest, Parse, ParseRequest, TextRequest, TracedText
from rolecast_core.trace import SentenceEdit, SentenceTrace
from rolecast_pipeline.pairing import pair_sentences
from rolecast_pipeline.table import STAGES
from rolecast_pipeline.tracing import Parsed, Projecting, Stages, label_directly, project, sentences_in

_BATCH_SENTENCES = 128

Edits = Mapping[int, SentenceEdit]
"""By the sentence's position in its document."""
Trace = Callable[[Stages, Sequence[Record], Edits], Sequence[TracedText]]


class Probe(NamedTuple):
    """A sentence that working models never get wrong."""

    text: str
    roleset: str | None
    roles: Mapping[str, str]


PROBES: dict[TextLang, Probe] = {
    "fr": Probe("Nous soutenons votre projet.", "support.01", {"ARG0": "Nous", "ARG1": "votre projet"}),
    "en": Probe("We support your project.", "support.01", {"ARG0": "We", "ARG1": "your project"}),
    "hi-en": Probe(
        "maine kal new phone kharida", None, {"ARG0": "maine", "ARGM-TMP": "kal", "ARG1": "new phone"}
    ),
}


@dataclass(frozen=True)
class Route:
    method: Method
    """What its results say, whichever was asked for."""
    stages: tuple[str, ...]
    trace: Trace
    checked: bool = False

    def __post_init__(self) -> None:
        layers = {"text"}
        for row in map(STAGES.__getitem__, self.stages):
            if missing := row.needs - layers:
                raise ValueError(f"The {row.name} stage needs {missing}, which no stage before it gives.")
            layers |= row.gives


@lru_cache(maxsize=256)
def route_of(options: Options) -> Route:
    """A language that lacks the method is labelled directly."""
    lang, method = options.lang, options.method
    own = {row.method: row.name for row in STAGES.values() if row.lang == lang and row.method}
    if method in own or lang == "hi-en":
        method = method if method in own else "direct"
        return _by_one_stage(lang, method, own[method])
    if lang != "en" and (method == "projection" or method == "fcfa"):
        return _by_projection(lang, method, check=options.check and method == "projection")
    [labeller] = (row.name for row in STAGES.values() if row.lang == lang and row.request is LabelRequest)
    return Route("direct", ("parser", labeller), by_labeller(lang, labeller))


def by_labeller(lang: Lang, labeller: str) -> Trace:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> list[TracedText]:
        parses = _parse(stages, records, lang)
        sentences = [sentence for parse in parses for sentence in sentences_in(parse, lang)]
        return _regrouped(parses, sentences, lambda batch: label_directly(stages[labeller], batch))

    return trace


def _by_projection(lang: Lang, method: Projecting, check: bool) -> Route:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> list[TracedText]:
        parses = _parse(stages, records, lang, to_align=True)
        sentences = []
        for record, parse in zip(records, parses, strict=True):
            given = _given_english(stages, record, parse)
            for at, sentence in enumerate(sentences_in(parse, lang)):
                sentences.append(replace(sentence, given=given.get(at), edit=edits.get(at, sentence.edit)))
        return _regrouped(parses, sentences, lambda batch: project(stages, batch, method, check))

    checker = ("french-srl",) if check else ()
    stages = ("parser", "translator", "english-srl", *checker, "aligner", "projector")
    return Route(method, stages, trace, checked=check)


def _by_one_stage(lang: TextLang, method: Method, name: str) -> Route:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> Sequence[TracedText]:
        return stages[name]([TextRequest(text=each.text, lang=lang, words=each.words) for each in records])

    return Route(method, (name,), trace)


CORE_STAGES = route_of(Options()).stages
"""Those of the default method. A server loads them at its start, and any other when a text first needs it."""


def _parse(stages: Stages, records: Sequence[Record], lang: Lang, to_align: bool = False) -> Sequence[Parse]:
    return stages.parser(
        [
            ParseRequest(text=each.text, lang=lang, words=each.words, with_encodings=True, to_align=to_align)
            for each in records
        ]
    )


def _regrouped(
    parses: Sequence[Parse],
    sentences: Sequence[Parsed],
    trace: Callable[[Sequence[Parsed]], Sequence[SentenceTrace]],
) -> list[TracedText]:
    starts = range(0, len(sentences), _BATCH_SENTENCES)
    traces = (each for start in starts for each in trace(sentences[start : start + _BATCH_SENTENCES]))
    return [
        TracedText(
            sentences=tuple(islice(traces, len(parse.sentences))), flags=parse.flags, mentions=parse.mentions
        )
        for parse in parses
    ]


def _given_english(stages: Stages, record: Record, parse: Parse) -> dict[int, str]:
    english = (record.english or "").strip()
    if len(parse.sentences) < 2 or not english:
        return {0: english} if english else {}
    [split] = stages.parser([ParseRequest(text=english, lang="en")])
    if not split.sentences:
        return {}
    french_lengths, english_lengths = (
        [words[-1].end - words[0].start for words in side.sentences] for side in (parse, split)
    )
    return {
        at: english[split.sentences[paired[0]][0].start : split.sentences[paired[-1]][-1].end]
        for at, paired in enumerate(pair_sentences(french_lengths, english_lengths))
    }
