"""Whether a French clause is negated. Written French says so twice, and chat drops the "ne"."""

from itertools import islice, takewhile

from rolecast_claims.clause import Clause
from rolecast_claims.reading import Reading
from rolecast_core.word_sets import word_set

NE = word_set("ne n' n")
QUE = word_set("que qu' qu")
_PAS = word_set("pas pa")
_ONLY_WITH_NE = word_set("plus point nul nulle ni")
_NEGATIVE_WORDS = word_set("jamais rien personne aucun aucune aucuns aucunes guère nullement aucunement")
NEGATORS = _PAS | _ONLY_WITH_NE | _NEGATIVE_WORDS - word_set("personne aucun aucune aucuns aucunes")

_NEGATED_BY_NE_ALONE = word_set("pouvoir savoir oser cesser")
_BEFORE_EXPLETIVE_NE = word_set(
    "craindre peur crainte redouter éviter empêcher douter doute nier avant moins plus mieux meilleur pire"
    " autre autrement davantage"
)
_NO_LONGER_VERBS = word_set(
    "pouvoir vouloir devoir savoir croire supporter aimer falloir comprendre arriver exister oser soutenir"
    " reconnaître servir"
)
_NO_LONGER_BEFORE = word_set("envie confiance besoin peur aucun aucune personne rien jamais")
_MORE_BEFORE = QUE | word_set("ou")
_AMOUNTS = word_set("un une la cent mille")
_OFTEN_COMPARED = word_set("chance chances mal respect sympathie")
_ONLY = word_set("seulement uniquement juste")
_IDIOMS_AFTER = {
    "jamais": word_set("si à pour que"),
    "rien": word_set("un de pour en que sans"),
    "personne": word_set("en par que sans"),
}


def is_negated(clause: Clause) -> bool:
    reading = clause.reading
    particles = [at for verb in clause.verbs for at in clause.leading(verb) if reading.spelling(at) in NE]
    if _follows_sans(clause):
        return True
    if particles:
        # "Il ne peut pas ne pas savoir": the two cancel out.
        return sum(_ne_negates(clause, ne) for ne in set(particles)) % 2 == 1
    return _is_negated_without_ne(clause)


def _follows_sans(clause: Clause) -> bool:
    reading, first = clause.reading, clause.verbs[0]
    markers = [] if reading.is_finite(first) else [clause.boundary(first)]
    markers += [] if clause.complementiser is None else [reading.preceding(clause.complementiser)]
    return any(
        at is not None and reading.spelling(at) == "sans" and reading.spelling(at - 1) != "non"
        for at in markers
    )


def _ne_negates(clause: Clause, ne: int) -> bool:
    reading = clause.reading
    verb = next(verb for verb in clause.verbs if verb > ne)
    que = _opening_que(reading, ne)
    beside = [*clause.leading(verb), *clause.trailing(verb)]
    if negators := [at for at in beside if reading.spelling(at) in NEGATORS]:
        return not all(_means_only(reading, at) for at in negators)
    subject = takewhile(lambda at: at != que and not _ends_phrase(reading, at), reading.before(ne))
    rest = takewhile(lambda at: reading.spelling(at) not in QUE, _rest_of_phrase(reading, verb))
    if any(_is_negative_word(reading, at, with_ne=True) for at in (*subject, *rest, *clause.participants)):
        return True
    if reading.lemma(verb) in ("importer", "empêcher") and clause.subject is None:
        return False
    stands_alone = reading.lemma(verb) in _NEGATED_BY_NE_ALONE
    later = next((at for at in _rest_of_phrase(reading, verb) if reading.spelling(at) in QUE), None)
    if later is not None:
        # "Il ne défend que les riches", but "je ne peux croire qu'il mente" and "je ne sais que dire".
        return stands_alone and (_opens_clause(reading, later) or _asks_what(reading, verb, later))
    if que is None:
        return True
    triggers = {reading.lemma(at) for at in islice(reading.before(que), 4)}
    return stands_alone and triggers.isdisjoint(_BEFORE_EXPLETIVE_NE)


def _is_negated_without_ne(clause: Clause) -> bool:
    reading, first = clause.reading, clause.verbs[0]
    if not reading.is_finite(first) and reading.spelling(reading.preceding(first)) in ("non", "ni"):
        return True
    if reading.is_infinitive(first):
        # In "il veut rien changer", the negation is the first verb's.
        before = clause.boundary(first)
        is_bare = before is not None and reading.is_verb(before)
        governor = Clause.of(reading, before) if before is not None and is_bare else clause.governor
        if governor and governor.verbs[0] < first and _is_negated_itself(governor):
            return False
        if is_bare:
            return _has_negative_word(clause, [])
    beside = [] if reading.is_infinitive(first) else clause.trailing(first)
    beside += [at for verb in clause.verbs if not reading.is_finite(verb) for at in clause.leading(verb)]
    # Chat spelling such as "jsp" holds a whole clause in one word.
    if "pas" in reading.spelling(first).split()[1:]:
        return True
    return any(_negates_alone(clause, at) for at in beside) or _has_negative_word(clause, beside)


def _is_negated_itself(governor: Clause) -> bool:
    """It stops at an infinitive, so that a chain of them is not walked once for each."""
    return not governor.reading.is_infinitive(governor.verbs[0]) and governor.negated


def _negates_alone(clause: Clause, at: int) -> bool:
    reading = clause.reading
    spelling, following = reading.spelling(at), reading.following(at)
    verb = clause.verbs[0]
    if spelling in _PAS:
        is_amount = reading.spelling(following) == "mal" and reading.lemma(clause.verb) != "être"
        return not (is_amount or reading.phrase_at(at, ["pas à pas"]) or _means_only(reading, at))
    if spelling == "ni" or reading.phrase_at(max(at - 2, 0), ["en peux plus", "en peut plus"]):
        return True
    if spelling == "plus" and reading.spelling(following) in ("de", "d'"):
        return _has_run_out(clause, at)
    if spelling != "plus" or reading.spelling(following) in _MORE_BEFORE:
        return False
    if reading.spelling(following) in _NO_LONGER_BEFORE or reading.phrase_at(at, ["plus du tout"]):
        return True
    # Before an adjective or a figure, and in "ils veulent plus", it means more.
    is_last = following is None or reading.is_punctuation(following)
    if reading.is_a(following, "ADJ", "ADV", "NUM") or (is_last and reading.lemma(verb) == "vouloir"):
        return False
    # So it does in "j'écoute plus les uns que les autres", unlike "j'écoute plus les infos".
    if following is not None and _opens_object(reading, following):
        return at > verb and QUE.isdisjoint(map(reading.spelling, _rest_of_phrase(reading, at)))
    labelled = any(each.role == "ARGM-NEG" and each.head.word - 1 == at for each in clause.arguments)
    return at > verb and reading.is_finite(verb) and (labelled or reading.lemma(verb) in _NO_LONGER_VERBS)


def _has_run_out(clause: Clause, plus: int) -> bool:
    """Chat's "y a plus de pain". A figure, a comparison or the written "il y a" makes it mean more."""
    reading, verb = clause.reading, clause.verbs[0]
    if plus != verb + 1 or clause.verb != verb or reading.lemma(verb) != "avoir":
        return False
    amount = reading.following(plus + 1)
    if reading.is_a(amount, "NUM") or reading.spelling(amount) in _AMOUNTS:
        return False
    if not (QUE | {"plus", "moins"}).isdisjoint(map(reading.spelling, _rest_of_phrase(reading, plus))):
        return False
    before = reading.spelling(verb - 1)
    is_chat = before == "y" and (verb < 2 or reading.words[verb - 2].form.lower() != "il")
    return is_chat or (before in ("j'", "t'") and reading.spelling(amount) not in _OFTEN_COMPARED)


def _opens_object(reading: Reading, at: int) -> bool:
    noun = reading.tree.parent(at)
    return reading.is_a(at, "DET") and noun is not None and reading.tree.relation(noun) == "obj"


def _has_negative_word(clause: Clause, beside: list[int]) -> bool:
    reading, first = clause.reading, clause.verbs[0]
    neighbours = [reading.following(max([clause.verb, *clause.trailing(clause.verb)]))]
    candidates = {*beside, *clause.participants, *(at for at in neighbours if at is not None)}
    if reading.is_finite(first):
        subject = clause.boundary(first)
        candidates |= set() if subject is None else {subject}
    else:
        # "Personne veut partir" and "rien à dire" negate another verb, if any.
        candidates = {at for at in candidates if at > first or at in beside}
    return any(_is_negative_word(reading, at, with_ne=False) for at in candidates)


def _is_negative_word(reading: Reading, at: int, *, with_ne: bool) -> bool:
    spelling, before = reading.spelling(at), reading.preceding(at)
    if spelling in ("personne", "rien") and reading.is_a(before, "DET", "ADJ", "NUM"):
        return False
    if with_ne:
        return spelling in _NEGATIVE_WORDS | _PAS | {"nul", "nulle", "ni"} and not _means_only(reading, at)
    is_subject = reading.spelling(before) in QUE and reading.tree.relation(at) == "nsubj"
    is_idiom = reading.spelling(before) in _IDIOMS_AFTER.get(spelling, {"sans"}) and not is_subject
    is_negative = spelling in _NEGATIVE_WORDS or bool(reading.phrase_at(at, ["nulle part"]))
    return is_negative and not is_idiom and not _means_only(reading, at)


def _means_only(reading: Reading, negator: int) -> bool:
    """Nothing is denied in "il ne reste plus que deux jours" or "il ne défend pas que les riches"."""
    following = reading.following(negator)
    if following is None:
        return False
    if reading.spelling(following) in _ONLY:
        return reading.spelling(negator) in _PAS and not reading.is_a(following, "ADJ")
    return reading.spelling(following) in QUE and not _opens_clause(reading, following)


def _opens_clause(reading: Reading, que: int) -> bool:
    """Whether this "que" is "that" rather than "only"."""
    parent = reading.tree.parent(que)
    if parent is not None and reading.tree.relation(parent) in ("ccomp", "csubj"):
        return True
    for at in reading.after(que):
        if reading.spelling(at) in ("qui", "dont", "où", "et", "mais", "si", "quand", *QUE):
            break
        # A text that was cut off may have lost the verb.
        if reading.is_finite(at) or reading.spelling(at) in ("…", "...", "oui", "non"):
            return True
        if reading.is_punctuation(at):
            break
    return reading.is_a(que, "SCONJ") and reading.is_verb(parent) and parent is not None and parent > que


def _asks_what(reading: Reading, verb: int, que: int) -> bool:
    return reading.lemma(verb) == "savoir" and reading.spelling(que + 1) in ("dire", "faire", "penser")


def _opening_que(reading: Reading, at: int) -> int | None:
    """The "que" that opens the clause in which a word stands."""
    phrase = takewhile(lambda other: not reading.is_punctuation(other), reading.before(at))
    return next((other for other in phrase if reading.spelling(other) in QUE), None)


def _rest_of_phrase(reading: Reading, verb: int) -> list[int]:
    return list(takewhile(lambda at: not _ends_phrase(reading, at), reading.after(verb)))


def _ends_phrase(reading: Reading, at: int) -> bool:
    return reading.spelling(at) in (",", ";", ":") or reading.is_finite(at)
