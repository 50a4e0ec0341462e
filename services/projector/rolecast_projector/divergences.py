"""Names the way in which a French frame departs from its English."""

from collections.abc import Sequence

from rolecast_core.document import Divergence
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_core.spans import SpanFrame
from rolecast_projector.pair import Pair
from rolecast_projector.syntax import bare_object, clause_head, is_verb, light_verb_of


def find_divergence(
    frame: SpanFrame, pair: Pair, english: Sequence[SpanFrame]
) -> tuple[Divergence, str] | None:
    """With the reason for naming it. `english` holds all the English frames."""
    if reason := _light_verb(frame, pair, english):
        # The noun's word class and its preposition are part of that one change.
        return "light-verb", reason
    if reason := _categorial(frame, pair):
        return "categorial", reason
    return ("structural", reason) if (reason := _structural(frame, pair)) else None


def _light_verb(frame: SpanFrame, pair: Pair, english: Sequence[SpanFrame]) -> str | None:
    """It diverges in "trusts" and "fait confiance", but not in "makes a choice" and "fait un choix"."""
    french, noun, verb = pair.french, frame.evoker.predicate, frame.evoker.light_verb
    if verb is None:
        verb = light_verb_of(french, noun)
    if verb is None:
        # Under plain FCFA, V may have stopped on the light verb.
        bare = bare_object(french, noun)
        if bare is not None and set(pair.sources(bare)) <= set(pair.sources(noun)):
            noun, verb = bare, noun
    sources = pair.sources(noun)
    if verb is None:
        is_light_in_english = any(
            each.evoker.light_verb is not None and each.evoker.predicate in sources for each in english
        )
        is_alone = is_light_in_english and is_verb(french, noun)
        return f"{pair.quote(noun)} says alone what English says with a light verb." if is_alone else None
    if any(pair.english.words[at].upos == "NOUN" for at in sources) or not (sources or pair.sources(verb)):
        return None
    return f"French says it with the light verb {pair.quote(verb)} and the noun {pair.quote(noun)}."


def _categorial(frame: SpanFrame, pair: Pair) -> str | None:
    predicate, french, english = frame.evoker.predicate, pair.french, pair.english
    meaning = clause_head(french, predicate) if french.relation(predicate) == "cop" else predicate
    sources = [clause_head(english, at) for at in pair.sources(meaning) or pair.sources(predicate)]
    verbs = [at for at in sources if english.words[at].upos == "VERB"]
    if not is_verb(french, meaning):
        # A passive participle and an adjective are too alike to count.
        active = next((at for at in verbs if not english.children(at, "aux:pass", "cop")), None)
        if active is None or frame.evoker.light_verb is not None:
            return None
        return f"“{english.words[active].form}” is a verb, and {pair.quote(meaning)} is not."
    other = next((at for at in sources if english.words[at].upos in ("ADJ", "NOUN", "ADV")), None)
    if other is None or verbs or french.words[meaning].lemma == french.grammar.copula:
        return None
    return f"“{english.words[other].form}” is no verb, and its meaning is in the verb {pair.quote(meaning)}."


def _structural(frame: SpanFrame, pair: Pair) -> str | None:
    french, english = pair.french, pair.english
    evoking = (frame.evoker.predicate, frame.evoker.light_verb)
    # A controller or an antecedent owes its preposition to another verb.
    for argument in (each for each in frame.arguments if french.parent(each.head) in {*evoking} - {None}):
        head, words = argument.head, pair.quote(argument.start, argument.end)
        has_preposition = bool(french.children(head, "case"))
        for source in pair.sources(head) if argument.role in NUMBERED_ROLES else ():
            word, relation = english.words[source].form, english.relation(source)
            had_preposition = bool(english.children(source, "case"))
            if relation in ("obj", "iobj") and not had_preposition and has_preposition:
                return f"The direct object “{word}” gains a preposition in {words}."
            if (
                relation == "obl"
                and had_preposition
                and french.relation(head) == "obj"
                and not has_preposition
            ):
                return f"“{word}” loses its preposition, and {words} is a direct object."
    return None
