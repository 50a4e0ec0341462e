"""Names the ways in which a French frame departs from its English."""

from rolecast_core.document import Divergence
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_core.spans import SpanFrame

from rolecast_projector.french import clause_head, is_dative_clitic, is_verb, light_verb_of
from rolecast_projector.pair import Pair


def find_divergences(frame: SpanFrame, pair: Pair, english: list[SpanFrame]) -> dict[Divergence, str]:
    """Each divergence, with the reason for naming it. `english` holds all of the sentence's English frames."""
    found: dict[Divergence, str | None] = {
        "light-verb": _light_verb(frame, pair, english),
        "categorial": _categorial(frame, pair),
        "structural": _structural(frame, pair),
    }
    if found["light-verb"]:
        # The noun's word class and its preposition are part of that one change.
        return {"light-verb": found["light-verb"]}
    return {name: reason for name, reason in found.items() if reason}


def _light_verb(frame: SpanFrame, pair: Pair, english: list[SpanFrame]) -> str | None:
    predicate, verb = frame.evoker.predicate, frame.evoker.light_verb
    verb = light_verb_of(pair.french, predicate) if verb is None else verb
    sources = pair.sources(predicate)
    in_english = any(
        each.evoker.light_verb is not None and each.evoker.predicate in sources for each in english
    )
    if verb is None:
        return (
            f"{pair.quote(predicate)} says alone what English says with a light verb." if in_english else None
        )
    # "a besoin" for "needs" diverges; "prend une décision" for "makes a decision" does not.
    has_english_noun = any(pair.english.words[source].upos == "NOUN" for source in sources)
    if in_english or has_english_noun or not (sources or pair.sources(verb)):
        return None
    return f"French says it with the light verb {pair.quote(verb)} and the noun {pair.quote(predicate)}."


def _categorial(frame: SpanFrame, pair: Pair) -> str | None:
    predicate, french, english = frame.evoker.predicate, pair.french, pair.english
    if french.relation(predicate) == "cop":
        complement = clause_head(french, predicate)
        verbs = [at for at in pair.sources(complement) if english.words[at].upos == "VERB"]
        if verbs and not english.children(verbs[0], "aux:pass", "cop"):
            return f"The English verb “{english.words[verbs[0]].form}” becomes {pair.quote(complement)} with a copula."
        return None
    if not is_verb(french, predicate):
        return (
            f"An English verb's meaning is in {pair.quote(predicate)}."
            if any(is_verb(english, at) for at in pair.sources(predicate)) and frame.evoker.light_verb is None
            else None
        )
    meanings = [clause_head(english, at) for at in pair.sources(predicate)]
    if french.words[predicate].lemma == "être" or any(english.words[at].upos == "VERB" for at in meanings):
        return None
    other = next((at for at in meanings if english.words[at].upos in ("ADJ", "NOUN", "ADV")), None)
    if other is None:
        return None
    return (
        f"“{english.words[other].form}” is no verb, and its meaning is in the verb {pair.quote(predicate)}."
    )


def _structural(frame: SpanFrame, pair: Pair) -> str | None:
    french, english = pair.french, pair.english
    for argument in frame.arguments:
        if argument.role not in NUMBERED_ROLES:
            continue
        head = argument.head
        has_preposition = bool(french.children(head, "case")) and french.relation(head) in (
            "obl",
            "obj",
            "nmod",
        )
        for source in pair.sources(head):
            word = english.words[source].form
            is_object = english.relation(source) in ("obj", "iobj") and not english.children(source, "case")
            if is_object and has_preposition:
                return f"The direct object “{word}” gains a preposition in {pair.quote(argument.start, argument.end)}."
            is_oblique = english.relation(source) == "obl" and bool(english.children(source, "case"))
            if (
                is_oblique
                and french.relation(head) == "obj"
                and not has_preposition
                and not is_dative_clitic(french, head)
            ):
                return f"“{word}” loses its preposition, and {pair.quote(argument.start, argument.end)} is a direct object."
    return None
