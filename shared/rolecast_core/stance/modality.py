"""How far a clause is asserted: its modal cues, and whether it is asked."""

from collections.abc import Iterator

from rolecast_core.stance.clause import Clause
from rolecast_core.stance.reading import Reading, span_of

CONDITIONAL = "conditional"
_CLOSERS = {"«": "»", "(": ")", '"': '"'}


def modal_cues(clause: Clause) -> dict[str, str]:
    """Each cue's lemma, with its English."""
    language = clause.reading.language
    cues = dict(_modals(clause, [verb for verb in clause.verbs if verb != clause.verb], auxiliaries=True))
    scopes = [clause]
    if (governor := clause.governor) and (modal := dict(_modals(governor, sorted(governor.heads)))):
        # In "il faudrait peut-être taxer", all three cues bear on the taxing.
        cues |= modal
        scopes.append(governor)
    for scope in scopes:
        cues |= {language.respellings.get(cue, cue): language.modal_adverbs[cue] for cue in _adverbs(scope)}
        if _is_conditional(scope):
            cues[CONDITIONAL] = "would"
    return cues


def _modals(clause: Clause, words: list[int], *, auxiliaries: bool = False) -> Iterator[tuple[str, str]]:
    reading, language = clause.reading, clause.reading.language
    for at in words:
        cue = language.respellings.get(reading.spelling(at), reading.lemma(at))
        # The "have" of "have voted" and the "can" of "can say that" are no cues for the complement.
        is_in_place = (
            cue in language.auxiliaries if auxiliaries else at == clause.verb or not reading.is_verb(at)
        )
        if cue in language.modals and is_in_place:
            yield cue, language.modals[cue]


def _adverbs(clause: Clause) -> Iterator[str]:
    reading, first = clause.reading, clause.verbs[0]
    beside = [at for verb in clause.verbs for at in clause.leading(verb)]
    if not reading.is_infinitive(first):
        last = max([first, *clause.trailing(first)])
        beside += range(first + 1, min(last + 2, len(reading.words)))
    elif reading.is_verb(clause.boundary(first)):
        beside = []
    modifiers = (span_of(each).start for each in clause.arguments if each.role.startswith("ARGM"))
    # "Peut-être qu'il ment."
    openers = [
        opener
        for head in clause.heads
        for marker in reading.tree.children(head, "mark")
        if reading.spelling(marker) in reading.language.complementisers
        for opener in (marker - 1, marker - 2)
        if opener >= 0 and not any(map(reading.is_verb, reading.before(marker)))
    ]
    for at in sorted({*beside, *modifiers, *openers, *clause.participants}):
        if cue := reading.phrase_at(at, reading.language.modal_adverbs):
            yield cue


def _is_conditional(clause: Clause) -> bool:
    reading, form = clause.reading, clause.reading.language.conditional
    return form is not None and any(
        "Mood=Cnd" in reading.words[verb].feats or form.search(reading.spelling(verb))
        for verb in clause.verbs
    )


def is_question(clause: Clause) -> bool:
    """A complement is asked with its governor. A relative or an adverbial clause is taken for granted."""
    reading, seen = clause.reading, {clause.verb}
    while clause.governor and clause.governor.verb not in seen:
        if not reading.language.whether.isdisjoint(clause.markers):
            return True
        if reading.language.is_inverted(clause) or _is_quoted_apart(clause, clause.governor):
            break
        clause = clause.governor
        seen.add(clause.verb)
    stop = _stop(reading, clause.verb)
    if reading.language.is_inverted(clause):
        return True
    if _is_presupposed(clause):
        return False
    opener = reading.following(-1)
    opens_question = opener is not None and reading.phrase_at(opener, reading.language.question_openers)
    # Chat leaves the mark out.
    return "?" in stop or (bool(opens_question) and not stop)


def _is_quoted_apart(clause: Clause, governor: Clause) -> bool:
    first, last = sorted((clause.verb, governor.verb))
    return any(clause.reading.spelling(at) in ("«", "»", '"', ":", "?") for at in range(first, last))


def _is_presupposed(clause: Clause) -> bool:
    reading, tree = clause.reading, clause.reading.tree
    if tree.relation(clause.top) == "acl":
        # The relative clause of "qu'est-ce que tu veux" is the question itself.
        return reading.is_a(tree.parent(clause.top), "NOUN", "PROPN")
    return tree.relation(clause.top) == "advcl" and bool(clause.markers - reading.language.complementisers)


def _stop(reading: Reading, verb: int) -> str:
    """The mark that ends a verb's clause, past anything that is quoted or in brackets."""
    closer = None
    in_quotes = sum(reading.spelling(at) == '"' for at in reading.before(verb)) % 2 == 1
    for at in reading.after(verb):
        spelling = reading.spelling(at)
        if closer:
            closer = None if spelling == closer else closer
        elif spelling in _CLOSERS and not (spelling == '"' and in_quotes):
            closer = _CLOSERS[spelling]
        elif spelling[0] in ".!?:;":
            return spelling + reading.spelling(at + 1) * ("?" in reading.spelling(at + 1))
        elif spelling == "," and _opens_question(reading, at + 1):
            return spelling
    return ""


def _opens_question(reading: Reading, at: int) -> bool:
    """Whether a statement ends here, as in "il ment, pourquoi le croire ?"."""
    at += reading.is_a(at, "CCONJ")
    return bool(reading.phrase_at(at, reading.language.question_openers))
