"""Names the way in which a French frame departs from its English."""

from collections.abc import Sequence

from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_core.spans import SpanFrame
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair


def name_divergence(draft: Draft, pair: Pair, english: Sequence[SpanFrame]) -> None:
    """`english` holds all the English frames."""
    if (frame := draft.frame) is None:
        return
    draft.stage = draft.steps[-1].stage
    if reason := _light_verb(frame, pair, english):
        # The noun's word class and its preposition are part of that one change.
        draft.change_evoker("light-verb-divergence", reason, divergences=("light-verb",))
    elif reason := _categorial(frame, pair):
        draft.change_evoker("categorial-divergence", reason, divergences=("categorial",))
    elif reason := _structural(frame, pair):
        draft.change_evoker("structural-divergence", reason, divergences=("structural",))


def _light_verb(frame: SpanFrame, pair: Pair, english: Sequence[SpanFrame]) -> str | None:
    """It diverges in "trusts" and "fait confiance", but not in "makes a choice" and "fait un choix"."""
    french, noun, verb = pair.french, frame.evoker.predicate, frame.evoker.light_verb
    if verb is None:
        verb = french.light_verb_of(noun)
    if verb is None:
        # Under plain FCFA, V may have stopped on the light verb.
        bare = french.bare_object(noun)
        if bare is not None and set(pair.sources(bare)) <= set(pair.sources(noun)):
            noun, verb = bare, noun
    sources = pair.sources(noun)
    if verb is None:
        light_nouns = {each.evoker.predicate for each in english if each.evoker.light_verb is not None}
        is_alone = french.is_verb(noun) and not light_nouns.isdisjoint(sources)
        return f"{pair.quote(noun)} says alone what English says with a light verb." if is_alone else None
    if any(pair.english.words[at].upos == "NOUN" for at in sources) or not (sources or pair.sources(verb)):
        return None
    return f"French says it with the light verb {pair.quote(verb)} and the noun {pair.quote(noun)}."


def _categorial(frame: SpanFrame, pair: Pair) -> str | None:
    predicate, french, english = frame.evoker.predicate, pair.french, pair.english
    meaning = french.clause_head(predicate) if french.relation(predicate) == "cop" else predicate
    sources = [english.clause_head(at) for at in pair.sources(meaning) or pair.sources(predicate)]
    verbs = [at for at in sources if english.words[at].upos == "VERB"]
    if not french.is_verb(meaning):
        # A passive participle and an adjective are too alike to count.
        active = next((at for at in verbs if not english.children(at, "aux:pass", "cop")), None)
        if active is None or frame.evoker.light_verb is not None:
            return None
        return f"{pair.quote_english(active)} is a verb, and {pair.quote(meaning)} is not."
    other = next((at for at in sources if english.words[at].upos in ("ADJ", "NOUN", "ADV")), None)
    if other is None or verbs or french.words[meaning].lemma == french.grammar.copula:
        return None
    return f"{pair.quote_english(other)} is no verb, and its meaning is in the verb {pair.quote(meaning)}."


def _structural(frame: SpanFrame, pair: Pair) -> str | None:
    french, english = pair.french, pair.english
    # A controller or an antecedent owes its preposition to another verb.
    for argument in (each for each in frame.arguments if french.parent(each.head) in frame.evoker.positions):
        head, words = argument.head, pair.quote(argument.positions)
        has_preposition, is_object = french.children(head, "case"), french.relation(head) == "obj"
        for source in pair.sources(head) if argument.role in NUMBERED_ROLES else ():
            had_preposition, relation = english.children(source, "case"), english.relation(source)
            if relation in ("obj", "iobj") and not had_preposition and has_preposition:
                return f"The direct object {pair.quote_english(source)} gains a preposition in {words}."
            if relation == "obl" and had_preposition and is_object and not has_preposition:
                return f"{pair.quote_english(source)} loses its preposition, and {words} is a direct object."
    return None
