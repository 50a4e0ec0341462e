"""Why each word has its label, or none, found by replaying the trace and watching that word."""

from collections import defaultdict
from typing import Literal

from rolecast_core.document import Frozen, Link, Word
from rolecast_core.spans import SpanFrame
from rolecast_core.trace import (
    Decision,
    Feature,
    LinkStep,
    PredicateTrace,
    SentenceTrace,
    Step,
    StepStage,
    apply,
    repaired_links,
)

ReasonStage = Literal["parser", "english-srl", "aligner", StepStage]
Side = Literal["english", "french"]

CORRECTED = "corrected"
"""The rule of every step that a person made."""


class Reason(Frozen):
    stage: ReasonStage
    rule: str
    text: str
    features: tuple[Feature, ...] = ()
    """Those that decided the label, where a linear classifier gave it."""


class WordAccount(Frozen):
    label: str | None
    """A role, V for the predicate, or LV for its light verb."""
    reason: Reason
    """What settled it."""
    history: tuple[Reason, ...]
    """Everything that touched the word, in order, `reason` included."""


_NOISE = Reason(stage="parser", rule="noise", text="It is set aside as noise, so it gets no role.")


def labels_of(frame: SpanFrame | None) -> dict[int, str]:
    if frame is None:
        return {}
    labels = {at: argument.role for argument in frame.arguments for at in argument.positions}
    if frame.evoker.light_verb is not None:
        labels[frame.evoker.light_verb] = "LV"
    return labels | {frame.evoker.predicate: "V"}


def french_accounts(sentence: SentenceTrace, trace: PredicateTrace) -> tuple[WordAccount, ...]:
    histories = _before_fcfa(sentence, trace)
    settled = [history[-1] for history in histories]
    offered = set()
    for decision in trace.decisions:
        if decision.french is not None:
            histories[decision.french].append(_decision_reason(sentence, decision))
            if decision.outcome == "assigned":
                offered.add(decision.french)
                settled[decision.french] = histories[decision.french][-1]
    frame = None
    for step in trace.steps:
        before, frame = labels_of(frame), apply(frame, step)
        after = labels_of(frame)
        changed = {at for at in before | after if before.get(at) != after.get(at)}
        if step.stage == "fcfa":
            if not step.drops_frame:
                # FCFA's steps only gather its decisions, which already tell more.
                continue
            changed = offered
        reason = Reason(stage=step.stage, rule=step.rule, text=step.reason, features=step.features)
        changed |= set(step.passed_over) - after.keys()
        for at in changed | _subjects(step, frame):
            histories[at].append(reason)
        for at in changed:
            settled[at] = reason
    labels = labels_of(frame)
    return tuple(
        WordAccount(label=labels.get(at), reason=settled[at], history=tuple(history))
        for at, history in enumerate(histories)
    )


def english_accounts(sentence: SentenceTrace, trace: PredicateTrace) -> tuple[WordAccount, ...]:
    if trace.english is None:
        return ()
    labels = labels_of(trace.english)
    links = _links_by(sentence, "english")
    accounts = []
    for at in range(len(sentence.english_words)):
        history = [_english_label_reason(trace.english, at)]
        history += _link_reasons(sentence, links[at], "english", at)
        history += [_decision_reason(sentence, each) for each in trace.decisions if each.english == at]
        accounts.append(WordAccount(label=labels.get(at), reason=history[0], history=tuple(history)))
    return tuple(accounts)


def link_step_reason(step: LinkStep) -> Reason:
    stage: ReasonStage = "correction" if step.rule == CORRECTED else "repair"
    return Reason(stage=stage, rule=step.rule, text=f"A link was {step.action}. {step.reason}")


def reason_for_no_predicate(sentence: SentenceTrace, word: Word) -> Reason:
    """For a sentence in which no stage saw any predicate."""
    if not word.norm:
        return _NOISE
    if sentence.translation is None:
        return Reason(stage="model", rule="no-predicate", text="The labeller finds no predicate here.")
    if sentence.translation.fault:
        text = f"The translation is faulty ({sentence.translation.fault}), and nothing else gave a frame."
        return Reason(stage="model", rule="no-predicate", text=text)
    text = "The translation has no predicate, so there is nothing to project."
    return Reason(stage="english-srl", rule="no-predicate", text=text)


def _before_fcfa(sentence: SentenceTrace, trace: PredicateTrace) -> list[list[Reason]]:
    """Each history starts with what would leave the word bare, or with the links that reach it."""
    if trace.english is None:
        first = trace.steps[0]
        start = Reason(stage=first.stage, rule=first.rule, text=first.reason)
        bare = Reason(stage=first.stage, rule="no-role", text="No argument of this frame covers it.")
        labelled = {at for step in trace.steps if step.added for at in step.added.positions}
        return [
            [start if at in labelled else bare if word.norm else _NOISE]
            for at, word in enumerate(sentence.words)
        ]
    links, offered = _links_by(sentence, "french"), {decision.french for decision in trace.decisions}
    histories = []
    for at, word in enumerate(sentence.words):
        history = _link_reasons(sentence, links[at], "french", at)
        if links[at] and at not in offered:
            sources = " and ".join(_quote(sentence.english_words[link.english]) for link in links[at])
            text = f"It is linked to {sources}, to which this predicate gives no role in English."
            history.append(Reason(stage="english-srl", rule="no-role", text=text))
        elif not history:
            text = "No English word is linked to it, so FCFA brings it no label."
            history.append(Reason(stage="aligner", rule="no-link", text=text) if word.norm else _NOISE)
        histories.append(history)
    return histories


def _subjects(step: Step, frame: SpanFrame | None) -> set[int]:
    """The words that a step is about, whether or not it changes their labels."""
    if step.passed_over:
        return set(step.passed_over)
    if step.removed or step.added:
        return {at for span in (step.removed, step.added) if span for at in span.positions}
    evoker = step.evoker or (frame.evoker if frame else None)
    return {at for at in (evoker.predicate, evoker.light_verb) if at is not None} if evoker else set()


def _links_by(sentence: SentenceTrace, side: Side) -> dict[int, list[Link]]:
    links = defaultdict(list)
    for link in repaired_links(sentence.links, sentence.link_steps):
        links[getattr(link, side)].append(link)
    return links


def _link_reasons(sentence: SentenceTrace, links: list[Link], side: Side, at: int) -> list[Reason]:
    steps = [step for step in sentence.link_steps if getattr(step.link, side) == at]
    added = [step.link for step in steps if step.action == "added"]
    found = [_link_reason(sentence, link) for link in links if link not in added]
    return [*found, *map(link_step_reason, steps)]


def _link_reason(sentence: SentenceTrace, link: Link) -> Reason:
    english, french = _quote(sentence.english_words[link.english]), _quote(sentence.words[link.french])
    text = f"{english} is linked to {french} at {link.score:.2f}"
    if link.runner_up:
        rival = _quote(sentence.words[link.runner_up.french])
        text += f"; the runner-up is {rival} at {link.runner_up.score:.2f}"
    return Reason(stage="aligner", rule="link", text=f"{text}.")


def _english_label_reason(frame: SpanFrame, at: int) -> Reason:
    argument = next((each for each in frame.arguments if at in each.positions), None)
    label = labels_of(frame).get(at)
    if label is None:
        return Reason(stage="english-srl", rule="no-role", text="It has no role for this predicate.")
    made = argument or frame.evoker
    what = f"in {label}" if argument else f"{label} of {frame.evoker.roleset}"
    if made.source == "corrected":
        return Reason(stage="correction", rule=CORRECTED, text=f"A correction makes it {what}.")
    text = f"The English labeller reads it as {what}, at {made.confidence:.2f}."
    return Reason(stage="english-srl", rule="labeller", text=text)


def _decision_reason(sentence: SentenceTrace, decision: Decision) -> Reason:
    english = _quote(sentence.english_words[decision.english])
    french = None if decision.french is None else _quote(sentence.words[decision.french])
    text = {
        "unaligned": f"{english} has no link, so its {decision.label} goes nowhere.",
        "assigned": f"{english} arrives first, and gives {decision.label} to {french}.",
        "taken": f"The {decision.label} of {english} is skipped: {french} already has {decision.holder}.",
    }[decision.outcome]
    return Reason(stage="fcfa", rule=decision.outcome, text=text)


def _quote(word: Word) -> str:
    return f"“{word.form}”"
