"""How far a clause is asserted: its modal cues, and whether it is asked."""

from collections.abc import Iterator

from rolecast_claims.clause import Clause
from rolecast_claims.reading import Reading, span_of

CONDITIONAL = "conditional"
_CLOSERS = {"«": "»", "(": ")", '"': '"'}


def modal_cues(clause: Clause) -> dict[str, str]:
    """Each cue's lemma, with its English."""
    reading, language = clause.reading, clause.reading.language
    helping = (reading.lemma(verb) for verb in clause.verbs if verb != clause.verb)
    # The "have" of "have voted" is not that of "have to vote".
    modals = [lemma for lemma in helping if lemma in language.modals and lemma in language.auxiliaries]
    scopes = [clause]
    if clause.governor and (governing := _modal_governor(clause.governor)):
        # In "il faudrait peut-être taxer", all three cues bear on the taxing.
        modals.append(governing)
        scopes.append(clause.governor)
    cues = {modal: language.modals[modal] for modal in modals}
    for scope in scopes:
        cues.update(language.modal_adverbs[adverb] for adverb in _adverbs(scope))
        if _is_conditional(scope):
            cues[CONDITIONAL] = "would"
    return cues


def _modal_governor(governor: Clause) -> str | None:
    """Its verb, as in "il faut", or its adjective, as in "il est possible"."""
    reading = governor.reading
    if governor.frame and governor.frame.light_verb:
        return None
    words = [governor.verb, *(at for at in governor.heads if reading.is_a(at, "ADJ"))]
    return next((lemma for lemma in map(reading.lemma, words) if lemma in reading.language.modals), None)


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
    que = clause.complementiser or 0
    openers = range(0) if any(map(reading.is_verb, reading.before(que))) else range(max(que - 2, 0), que)
    for at in sorted({*beside, *modifiers, *openers, *clause.participants}):
        cue = reading.phrase_at(at, reading.language.modal_adverbs)
        # "Peut être" is a misspelt adverb only where "peut" is no verb.
        if cue and not (" " in cue and reading.is_verb(at)):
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
    opener = next((at for at in reading.after(-1) if not reading.is_punctuation(at)), None)
    opens_question = opener is not None and reading.phrase_at(opener, reading.language.question_openers)
    # Chat leaves the mark out.
    return "?" in stop or (bool(opens_question) and not stop)


def _is_quoted_apart(clause: Clause, governor: Clause) -> bool:
    first, last = sorted((clause.verb, governor.verb))
    return any(clause.reading.spelling(at) in ("«", "»", '"', ":", "?") for at in range(first, last))


def _is_presupposed(clause: Clause) -> bool:
    reading, tree = clause.reading, clause.reading.tree
    opens_with_if = reading.spelling(reading.following(-1)) in reading.language.whether
    commas = [at for at in reading.after(-1) if reading.spelling(at) == ","]
    if opens_with_if and commas and clause.verb < commas[0]:
        return True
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
