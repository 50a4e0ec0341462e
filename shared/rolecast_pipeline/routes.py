"""The one table of how each language is labelled under each method, and the ways that it names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, get_args

from rolecast_core.document import Lang, Method, Options, Record, TextLang
from rolecast_core.stages import Parse, ParseRequest, StageName, TextRequest, TracedText
from rolecast_core.trace import SentenceEdit, SentenceTrace
from rolecast_pipeline.pairing import pair_sentences
from rolecast_pipeline.tracing import Parsed, Stages, label_directly, project, sentences_in

_BATCH_SENTENCES = 128

Edits = Mapping[int, SentenceEdit]
"""By the sentence's position in its document."""


@dataclass(frozen=True)
class Route:
    method: Method
    """What its results say, whichever was asked for."""
    stages: tuple[StageName, ...]
    trace: Callable[[Stages, Sequence[Record], Edits], Sequence[TracedText]]
    checked: bool = False


def _by_labeller(lang: Lang, labeller: Literal["english-srl", "french-srl"]) -> Route:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> list[TracedText]:
        parses = _parse(stages, records, lang)
        sentences = [sentence for parse in parses for sentence in sentences_in(parse)]
        return _regrouped(parses, sentences, lambda batch: label_directly(stages.named(labeller), batch))

    return Route("direct", ("parser", labeller), trace)


def _by_projection(method: Literal["projection", "fcfa"], check: bool) -> Route:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> list[TracedText]:
        parses = _parse(stages, records, "fr")
        sentences = []
        for record, parse in zip(records, parses, strict=True):
            given = _given_english(stages, record, parse)
            for at, sentence in enumerate(sentences_in(parse)):
                edit = edits.get(at, SentenceEdit())
                english = (edit.english or "").strip() or given.get(at)
                sentences.append(replace(sentence, edit=edit.model_copy(update={"english": english})))
        return _regrouped(parses, sentences, lambda batch: project(stages, batch, method, check))

    checker: tuple[StageName, ...] = ("french-srl",) if check else ()
    stages: tuple[StageName, ...] = ("parser", "translator", "english-srl", *checker, "aligner", "projector")
    return Route(method, stages, trace, checked=check)


def _by_one_stage(name: Literal["hindi-english"]) -> Route:
    def trace(stages: Stages, records: Sequence[Record], edits: Edits) -> Sequence[TracedText]:
        return stages.named(name)([TextRequest(text=record.text, words=record.words) for record in records])

    return Route("direct", (name,), trace)


@dataclass(frozen=True)
class Routing:
    routes: Mapping[Method, Route]
    probe: str
    """A sentence that working models never get wrong."""
    probe_roleset: str | None
    probe_roles: Mapping[str, str]
    unchecked: Route | None = None
    """What stands in for a route with the check, when that is turned off."""


ROUTINGS: dict[TextLang, Routing] = {
    "fr": Routing(
        {
            "projection": _by_projection("projection", check=True),
            "fcfa": _by_projection("fcfa", check=False),
            "direct": _by_labeller("fr", "french-srl"),
        },
        unchecked=_by_projection("projection", check=False),
        probe="Nous soutenons votre projet.",
        probe_roleset="support.01",
        probe_roles={"ARG0": "Nous", "ARG1": "votre projet"},
    ),
    "en": Routing(
        dict.fromkeys(get_args(Method), _by_labeller("en", "english-srl")),
        probe="We support your project.",
        probe_roleset="support.01",
        probe_roles={"ARG0": "We", "ARG1": "your project"},
    ),
    "hi-en": Routing(
        dict.fromkeys(get_args(Method), _by_one_stage("hindi-english")),
        probe="maine kal new phone kharida",
        probe_roleset=None,
        probe_roles={"ARG0": "maine", "ARGM-TMP": "kal", "ARG1": "new phone"},
    ),
}


def route_of(options: Options) -> Route:
    routing = ROUTINGS[options.lang]
    route = routing.routes[options.method]
    return routing.unchecked if routing.unchecked and route.checked and not options.check else route


CORE_STAGES = route_of(Options()).stages
"""Those of French. A server loads them at its start, and any other when a text first needs it."""


def _parse(stages: Stages, records: Sequence[Record], lang: Lang) -> Sequence[Parse]:
    return stages.parser(
        [ParseRequest(text=each.text, lang=lang, words=each.words, with_encodings=True) for each in records]
    )


def _regrouped(
    parses: Sequence[Parse],
    sentences: Sequence[Parsed],
    trace: Callable[[Sequence[Parsed]], Sequence[SentenceTrace]],
) -> list[TracedText]:
    starts = range(0, len(sentences), _BATCH_SENTENCES)
    traces = (each for start in starts for each in trace(sentences[start : start + _BATCH_SENTENCES]))
    return [
        TracedText(sentences=tuple(islice(traces, len(parse.sentences))), flags=parse.flags)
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
