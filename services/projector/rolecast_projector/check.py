"""Checks each projected frame against the French labeller: the roleset first, then the roles within it."""

from collections.abc import Sequence
from typing import NamedTuple

from rolecast_core.rolesets import NUMBERED_ROLES, SINGLE_FRENCH_ROLES, allows, base_role
from rolecast_core.spans import LEAST_CONFIDENCE, RoleSpan, SpanFrame
from rolecast_core.stages import Analysis, Labelling, Opinion
from rolecast_core.trace import supplied
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair
from rolecast_projector.span_repairs import drop_lone_relative_pronouns


class Odds(NamedTuple):
    """How many times likelier a label becomes because the English has it too. Chosen on the dev split."""

    predicate: float
    roleset: float
    role: float
    unsupported: float
    """The same for a role that the English frame does not have."""


TRANSLATED = Odds(predicate=3.0, roleset=3.0, role=1.4, unsupported=0.7)
GIVEN = Odds(predicate=10.0, roleset=10.0, role=3.0, unsupported=0.8)
"""A person's translation is better evidence than the translator's."""


def weighed(probability: float, odds: float) -> float:
    return round(probability * odds / (probability * odds + 1 - probability), 3)


def check_frames(drafts: Sequence[Draft], labelling: Labelling, pair: Pair, odds: Odds) -> None:
    opinions = {opinion.predicate: opinion for opinion in labelling.opinions}
    own = {frame.evoker.predicate: frame for frame in labelling.frames}
    for draft in (each for each in drafts if each.frame):
        draft.stage = "check"
        _follow_light_verb(draft, labelling.frames, drafts, pair)
        draft.opinion = own.get(draft.evoker.predicate)
        _check_frame(draft, opinions.get(draft.evoker.predicate), pair, odds)


def lost_frames(drafts: Sequence[Draft], labelling: Labelling, pair: Pair) -> list[Draft]:
    """The French labeller's frames for the predicates that projection lost."""
    lost, covered = [], {word for draft in drafts for word in draft.evoking_words}
    for frame in labelling.frames:
        if covered.isdisjoint(frame.evoker.positions):
            word = pair.quote(frame.evoker.predicate)
            trace = supplied(frame, f"No English frame holds on {word}, so the French labeller supplies one.")
            lost.append(Draft(steps=list(trace.steps), frame=frame))
    return lost


def _follow_light_verb(draft: Draft, own: Sequence[SpanFrame], drafts: Sequence[Draft], pair: Pair) -> None:
    """In "is hungry", "is" reaches the "a" of "a faim", which the French labeller takes for a light verb."""
    verb = draft.evoker.predicate
    noun = next((each.evoker.predicate for each in own if each.evoker.light_verb == verb), None)
    taken = {word for each in drafts for word in each.evoking_words}
    if noun is None or noun in taken or any(each.evoker.predicate == verb for each in own):
        return
    for argument in draft.arguments:
        if noun in argument.positions:
            reason = f"{pair.quote(noun)} is the predicate, not an argument."
            draft.record("light-verb", reason, removed=argument)
    reason = f"The French labeller reads {pair.quote(verb)} as the light verb of {pair.quote(noun)}."
    draft.change_evoker("light-verb", reason, predicate=noun, light_verb=verb, source="repaired")


def _check_frame(draft: Draft, opinion: Opinion | None, pair: Pair, odds: Odds) -> None:
    likelihood = opinion.probability if opinion else 0.0
    confidence = weighed(likelihood, odds.predicate)
    gives = f"The French labeller gives {pair.quote(draft.evoker.predicate)} a probability of"
    if opinion is None or confidence < 0.5:
        reason = f"{gives} only {likelihood:.2f} of being a predicate."
        draft.record("unlikely-predicate", reason, drops_frame=True)
        return
    reason = f"{gives} {likelihood:.2f} of being a predicate."
    draft.change_evoker("predicate-confirmed", reason, confidence=confidence)
    analysis = _settle_roleset(draft, opinion, odds)
    for argument in _confirm_agreed(draft, analysis, pair, odds):
        _weigh_disputed(draft, argument, analysis, pair, odds)
    _supply_arguments(draft, analysis, pair, odds)
    drop_lone_relative_pronouns(draft, pair)


def _settle_roleset(draft: Draft, opinion: Opinion, odds: Odds) -> Analysis:
    projected, own = draft.evoker.roleset, opinion.analyses[0]
    scored = next((each for each in opinion.analyses if each.frame.evoker.roleset == projected), None)
    if scored is own:
        return own
    rival, probability = own.frame.evoker.roleset, scored.probability if scored else 0.0
    scores = f"The French labeller gives {projected} {probability:.2f} and {rival} {own.probability:.2f}"
    if scored is None:
        scores = f"The frame has moved to a word that {projected} was not projected on"
    elif probability * odds.roleset >= own.probability:
        draft.record("roleset-kept", f"{scores}; with the English behind it, {projected} wins.")
        return scored
    draft.change_evoker("other-roleset", f"{scores}, so {rival} wins.", roleset=rival, source="model")
    for argument in draft.arguments:
        if not allows(rival, argument.role):
            draft.record("other-roleset", f"{rival} has no {base_role(argument.role)}.", removed=argument)
    return own


def _confirm_agreed(draft: Draft, analysis: Analysis, pair: Pair, odds: Odds) -> list[RoleSpan]:
    """Where both give a phrase the same role, the French labeller sets its bounds. Returns the rest."""
    disputed, confirmed = [], set()
    for argument in draft.arguments:
        own = next((each for each in analysis.frame.arguments if argument.head in each.positions), None)
        if own is None or own.role != argument.role or own in confirmed:
            disputed.append(argument)
            continue
        confirmed.add(own)
        confidence = weighed(own.confidence, _support(draft, argument, odds))
        changes = {"source": argument.source, "confidence": confidence}
        reason = f"The French labeller agrees on {argument.role}, at {own.confidence:.2f}."
        if own.positions != argument.positions:
            changes["source"] = "repaired"
            reason += f" It bounds the phrase as {pair.quote(own.positions)}."
        draft.record("role-confirmed", reason, removed=argument, added=own.model_copy(update=changes))
    return disputed


def _support(draft: Draft, argument: RoleSpan, odds: Odds) -> float:
    """A numbered role from another roleset is no evidence about this one."""
    is_foreign = draft.english is None or draft.english.evoker.roleset != draft.evoker.roleset
    return 1.0 if is_foreign and argument.role in NUMBERED_ROLES else odds.role


def _weigh_disputed(draft: Draft, argument: RoleSpan, analysis: Analysis, pair: Pair, odds: Odds) -> None:
    words = pair.quote(argument.positions)
    if any(other.overlaps(argument) for other in draft.arguments if other != argument):
        reason = f"{words} overlaps a phrase on which both labellers agree."
        draft.record("conflict", reason, removed=argument)
        return
    probability = analysis.roles.get(argument.head, {}).get(argument.role, 0.0)
    confidence = weighed(probability, _support(draft, argument, odds))
    is_single = argument.role in SINGLE_FRENCH_ROLES
    rivals = [
        own.confidence
        for own in analysis.frame.arguments
        if argument.head in own.positions or (is_single and own.role == argument.role)
    ]
    scores = f"On {words} the French labeller gives {argument.role} {probability:.2f}"
    scores += f", its rival {max(rivals):.2f}" if rivals else ""
    if confidence > max(LEAST_CONFIDENCE, weighed(max(rivals, default=0.0), odds.unsupported)):
        reason = f"{scores}; with the English behind it, {argument.role} wins."
        draft.change("role-kept", reason, argument, confidence=confidence)
    else:
        draft.record("unlikely-role", f"{scores}, so the projected label goes.", removed=argument)


def _supply_arguments(draft: Draft, analysis: Analysis, pair: Pair, odds: Odds) -> None:
    """What the translation or the links lost, the French labeller puts back."""
    for own in analysis.frame.arguments:
        is_filled = own.role in SINGLE_FRENCH_ROLES and draft.with_role(own.role)
        confidence = weighed(own.confidence, odds.unsupported)
        if confidence >= LEAST_CONFIDENCE and not (is_filled or any(map(own.overlaps, draft.arguments))):
            words = pair.quote(own.positions)
            reason = f"The French labeller finds {own.role} in {words}, at {own.confidence:.2f}."
            draft.record("supplied-role", reason, added=own.model_copy(update={"confidence": confidence}))
    for argument in draft.arguments:
        if draft.verb in argument.positions:
            reason = f"{argument.role} would cover the light verb {pair.quote(draft.verb)}."
            draft.record("conflict", reason, removed=argument)
