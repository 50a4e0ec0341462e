"""What each repair, the check and the filter add, on the dev split of French references."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from rolecast.assembly import build_stages
from rolecast.corpora.parallelism.filters import FrameFilter
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast.evaluation.bootstrap import Estimate, difference
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.references import read_pairs, read_reference
from rolecast.evaluation.roles import score_document, score_rolesets
from rolecast_core.document import Document, Options, Record, Sentence
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from rolecast_core.stages import Labelling, LabelRequest, ProjectRequest
from rolecast_core.trace import Explanation, SentenceTrace
from rolecast_formats.bilingual import sentence_pairs
from rolecast_pipeline.pipeline import Pipeline, batched, sentence_of
from rolecast_pipeline.tracing import Stages
from rolecast_projector.projector import project
from rolecast_projector.rules import RULES, Rules

_SENTENCES_A_BATCH = 64


@dataclass(frozen=True)
class Case:
    """A document with all that the models say of it, so that no variant needs them again."""

    reference: OffsetDocument
    explanation: Explanation
    labellings: Sequence[Labelling]


@dataclass(frozen=True)
class Scored:
    roles: list[Counts]
    rolesets: list[Counts]

    @classmethod
    def of(cls, cases: Sequence[Case], documents: Sequence[Document]) -> "Scored":
        pairs = [(case.reference, document) for case, document in zip(cases, documents, strict=True)]
        return cls([score_document(*pair) for pair in pairs], [score_rolesets(*pair) for pair in pairs])

    def cells(self) -> list[str]:
        roles, rolesets = sum(self.roles, Counts()), sum(self.rolesets, Counts())
        return [f"{figure:.1f}" for figure in (roles.precision, roles.recall, roles.f1, rolesets.precision)]


def main(
    references: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    counts: Annotated[
        list[Path],
        typer.Option(exists=True, dir_okay=False, help="Bilingual corpora for the filter to count."),
    ],
) -> None:
    """Print two Markdown tables. A gain has a 95% interval, from a paired bootstrap over documents."""
    settings = Settings()
    documents = [document for path in references for document in read_reference(path, "dev")]
    senses = SenseCounts(pair for path in counts for pair in read_pairs(path))
    cases = prepare(documents, build_stages(settings), settings.max_document_chars)
    arguments = sum(len(frame.arguments) for document in documents for frame in document.frames)
    typer.echo(
        f"{len(cases):,} documents, {arguments:,} arguments. The filter counted {senses.pairs:,} pairs."
    )
    for rows in (step_rows(cases, FrameFilter("occurrence", senses, counted_itself=False)), rule_rows(cases)):
        header, *body = rows
        typer.echo("".join(f"\n| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)))


def prepare(references: Sequence[OffsetDocument], stages: Stages, max_document_chars: int) -> list[Case]:
    """The French labeller is asked once, about every predicate that any variant proposes."""
    pipeline = Pipeline(stages, max_document_chars)
    records = (Record(id=each.id, text=each.text) for each in references)
    explanations = []
    for batch in batched(records):
        explanations += pipeline.explain(batch, Options(method="fcfa"))
        if failed := next((each.document for each in explanations if each.document.error), None):
            raise SystemExit(f"Document {failed.id} could not be labelled: {failed.error}")
    questions = (_question(trace) for explanation in explanations for trace in explanation.sentences)
    batches = iter(lambda: list(islice(questions, _SENTENCES_A_BATCH)), [])
    answers = (answer for batch in batches for answer in stages.french_srl(batch))
    return [
        Case(reference, explanation, list(islice(answers, len(explanation.sentences))))
        for reference, explanation in zip(references, explanations, strict=True)
    ]


def step_rows(cases: Sequence[Case], frame_filter: FrameFilter) -> Iterator[list[str]]:
    unchecked, checked = labelled(cases, RULES, check=False), labelled(cases, RULES, check=True)
    steps = {
        "FCFA": ([case.explanation.document for case in cases], None),
        "repairs": (labelled(cases, replace(RULES, completions=()), check=False), "FCFA"),
        "repairs, completions": (unchecked, "repairs"),
        "repairs, completions, filter": (_filtered(unchecked, frame_filter), "repairs, completions"),
        "repairs, check": (checked, "repairs, completions"),
        "repairs, check, filter": (_filtered(checked, frame_filter), "repairs, check"),
    }
    scored = {name: Scored.of(cases, documents) for name, (documents, _) in steps.items()}
    yield ["Steps", "Precision", "Recall", "F1", "Rolesets right", "Compared with", "F1 gained"]
    for name, (_, base) in steps.items():
        gain = _signed(difference(scored[name].roles, scored[base].roles)) if base else ""
        yield [name, *scored[name].cells(), base or "", gain]


def rule_rows(cases: Sequence[Case]) -> Iterator[list[str]]:
    def scored(rules: Rules, check: bool) -> Scored:
        return Scored.of(cases, labelled(cases, rules, check=check))

    unchecked, checked = scored(RULES, False), scored(RULES, True)
    yield ["Rule", "F1 gained, check off", "Rolesets gained, check off", "F1 gained, check on"]
    for phase, name, rules in _each_left_out():
        without = scored(rules, False)
        yield [
            f"`{name}`",
            _signed(difference(unchecked.roles, without.roles)),
            _signed(difference(unchecked.rolesets, without.rolesets, "precision")),
            "" if phase == "completions" else _signed(difference(checked.roles, scored(rules, True).roles)),
        ]


def _each_left_out() -> Iterator[tuple[str, str, Rules]]:
    for phase in (field.name for field in fields(Rules)):
        listed: Sequence[Callable[..., object]] = getattr(RULES, phase)
        for rule in listed:
            others = [each for each in listed if each is not rule]
            yield phase, rule.__name__.replace("_", "-"), replace(RULES, **{phase: others})  # type: ignore[arg-type]


def _request(trace: SentenceTrace) -> ProjectRequest:
    frames = tuple(each.english for each in trace.predicates if each.english)
    return ProjectRequest(
        method="projection", french=trace.words, english=trace.english_words, frames=frames, links=trace.links
    )


def _question(trace: SentenceTrace) -> LabelRequest:
    request = _request(trace).model_copy(update={"predicates_only": True})
    variants = [RULES, *(rules for phase, _, rules in _each_left_out() if phase in ("links", "predicates"))]
    evokers = (
        each.frame.evoker for rules in variants for each in project(request, rules).predicates if each.frame
    )
    proposals = {(evoker.predicate, evoker.roleset): evoker for evoker in evokers}
    return LabelRequest(words=trace.words, proposals=tuple(proposals.values()))


def labelled(cases: Sequence[Case], rules: Rules, *, check: bool) -> list[Document]:
    def sentence(trace: SentenceTrace, labelling: Labelling, text: str) -> Sentence:
        if check or (trace.translation and not trace.translation.fault):
            request = _request(trace).model_copy(update={"labelling": labelling if check else None})
            trace = trace.model_copy(update=dict(project(request, rules)))
        return sentence_of(trace, text)

    def document(case: Case) -> Document:
        traces = zip(case.explanation.sentences, case.labellings, strict=True)
        sentences = tuple(sentence(trace, labelling, case.reference.text) for trace, labelling in traces)
        changes = {"sentences": sentences, "method": "projection", "checked": check}
        return case.explanation.document.model_copy(update=changes)

    return [document(case) for case in cases]


def _filtered(documents: Sequence[Document], frame_filter: FrameFilter) -> list[Document]:
    def sentences(document: Document) -> Iterator[Sentence]:
        for sentence, pair in zip(document.sentences, sentence_pairs(document), strict=True):
            verdicts = zip(sentence.frames, frame_filter.judge(pair), strict=True)
            kept = tuple(frame for frame, verdict in verdicts if verdict.objection is None)
            yield sentence.model_copy(update={"frames": kept})

    return [document.model_copy(update={"sentences": tuple(sentences(document))}) for document in documents]


def _signed(gain: Estimate) -> str:
    return f"{gain.value:+z.1f} [{gain.low:z.1f}, {gain.high:z.1f}]"


if __name__ == "__main__":
    typer.run(main)
