"""Checks each projected frame against the French labeller: the roleset first, then the roles within it."""

from rolecast_core.rolesets import NUMBERED_ROLES, allows, base_role
from rolecast_core.spans import RoleSpan
from rolecast_core.stages import Analysis, Opinion

from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair

# How many times likelier a label becomes because the English has it too. Chosen on the dev split.
PREDICATE_ODDS = 8.0
ROLESET_ODDS = 8.0
ROLE_ODDS = 4.0


def weighed(probability: float, odds: float) -> float:
    return round(probability * odds / (probability * odds + 1 - probability), 3)


def check_frame(draft: Draft, opinion: Opinion | None, pair: Pair) -> None:
    likelihood = opinion.probability if opinion else 0.0
    confidence = weighed(likelihood, PREDICATE_ODDS)
    word = pair.quote(draft.evoker.predicate)
    if opinion is None or confidence < 0.5:
        reason = (
            f"The French labeller gives {word} a probability of only {likelihood:.2f} of being a predicate."
        )
        draft.record("unlikely-predicate", reason, drops_frame=True)
        return
    reason = f"The French labeller gives {word} a probability of {likelihood:.2f} of being a predicate."
    draft.change_evoker("predicate-confirmed", reason, confidence=confidence)
    analysis = _settle_roleset(draft, opinion)
    for argument in draft.arguments:
        _weigh_argument(draft, argument, analysis, pair)
    _supply_arguments(draft, analysis, pair)


def _settle_roleset(draft: Draft, opinion: Opinion) -> Analysis:
    projected, own = draft.evoker.roleset, opinion.analyses[0]
    scored = next((each for each in opinion.analyses if each.frame.evoker.roleset == projected), None)
    if scored is own:
        return own
    rival, odds = own.frame.evoker.roleset, scored.probability if scored else 0.0
    scores = f"The French labeller gives {projected} {odds:.2f} and {rival} {own.probability:.2f}"
    if scored and odds * ROLESET_ODDS >= own.probability:
        draft.record("roleset-kept", f"{scores}; with the English behind it, {projected} wins.")
        return scored
    draft.change_evoker("other-roleset", f"{scores}, so {rival} wins.", roleset=rival, source="model")
    for argument in draft.arguments:
        if not allows(rival, argument.role):
            draft.record("other-roleset", f"{rival} has no {base_role(argument.role)}.", removed=argument)
    return own


def _weigh_argument(draft: Draft, argument: RoleSpan, analysis: Analysis, pair: Pair) -> None:
    words = pair.quote(argument.start, argument.end)
    own = next((each for each in analysis.frame.arguments if argument.head in each.positions), None)
    odds = analysis.roles.get(argument.head, {})
    probability = own.confidence if own and own.role == argument.role else odds.get(argument.role, 0.0)
    # A numbered role from another roleset is no evidence about this one.
    is_evidence = argument.role not in NUMBERED_ROLES or draft.evoker.roleset == draft.english.evoker.roleset
    support = ROLE_ODDS if is_evidence else 1.0
    changes: dict[str, object] = {"confidence": weighed(probability, support)}
    if own and own.role == argument.role:
        reason = f"The French labeller agrees on {argument.role}, at {probability:.2f}."
        if own.positions != argument.positions:
            changes |= {"start": own.start, "end": own.end, "head": own.head, "source": "repaired"}
            reason += f" It bounds the phrase as {pair.quote(own.start, own.end)}."
        agreed = argument.model_copy(update=changes)
        _make_room(draft, agreed, argument, pair)
        draft.record("role-confirmed", reason, removed=argument, added=agreed)
        return
    if argument not in draft.arguments:
        return
    rival = own.confidence if own else max(1 - sum(odds.values()), 0.0)
    twin = next((each for each in analysis.frame.arguments if each.role == argument.role), None)
    if twin and argument.role in (*NUMBERED_ROLES, "ARGM-NEG"):
        rival = max(rival, twin.confidence)
    scores = f"On {words} the French labeller gives {argument.role} {probability:.2f}, and its own choice {rival:.2f}"
    if probability * support > rival:
        kept = argument.model_copy(update=changes)
        draft.record(
            "role-kept",
            f"{scores}; with the English behind it, {argument.role} wins.",
            removed=argument,
            added=kept,
        )
    else:
        draft.record("unlikely-role", f"{scores}, so the projected label goes.", removed=argument)


def _make_room(draft: Draft, agreed: RoleSpan, original: RoleSpan, pair: Pair) -> None:
    for other in draft.arguments:
        if other != original and other.overlaps(agreed):
            reason = (
                f"{pair.quote(other.start, other.end)} overlaps {agreed.role}, on which both labellers agree."
            )
            draft.record("conflict", reason, removed=other)


def _supply_arguments(draft: Draft, analysis: Analysis, pair: Pair) -> None:
    """What the translation or the links lost, the French labeller puts back."""
    light_verb = analysis.frame.evoker.light_verb
    for own in analysis.frame.arguments:
        filled = own.role in NUMBERED_ROLES and any(each.role == own.role for each in draft.arguments)
        if not (filled or draft.verb in own.positions or any(map(own.overlaps, draft.arguments))):
            reason = f"The French labeller finds {own.role} in {pair.quote(own.start, own.end)}, at {own.confidence:.2f}."
            draft.record("supplied-role", reason, added=own)
    for argument in draft.arguments:
        if draft.verb in argument.positions or light_verb in argument.positions:
            draft.record("conflict", f"{argument.role} would cover the predicate's verb.", removed=argument)
