"""English cues of negation, modality, questions and reported speech."""

from rolecast_claims.clause import Clause
from rolecast_claims.cues import Cues
from rolecast_core.word_sets import word_set

_NOT = word_set("not n't nt never neither nor hardly scarcely")
_NOT_TYPED_AS_ONE = word_set(
    "dont doesnt didnt isnt arent wasnt werent havent hasnt hadnt aint cant couldnt shouldnt wouldnt mustnt"
    " wont"
)
_NEGATIVE_WORDS = word_set("no nobody nothing none nowhere noone neither never")
_AUXILIARIES = word_set("be have do will go")
_MODALS = word_set("must should can could may might would shall ought")
_MODAL_ADVERBS = word_set("maybe perhaps possibly probably certainly surely necessarily apparently")


def _is_negated(clause: Clause) -> bool:
    reading, first = clause.reading, clause.verbs[0]
    boundary = clause.boundary(first)
    if reading.spelling(boundary) == "without":
        return True
    beside = {at for verb in clause.verbs if verb != clause.verb for at in clause.trailing(verb)}
    if reading.lemma(clause.verb) in _AUXILIARIES:
        beside.update(clause.trailing(clause.verb))
    # The "not" of "is not to blame" is the first verb's, and that of "chose not to go" the second's.
    beside.update(clause.leading(first))
    words = beside | clause.participants | set(clause.verbs)
    nots = [at for at in words if reading.spelling(at) in _NOT | _NOT_TYPED_AS_ONE]
    if nots := [at for at in nots if reading.spelling(at + 1) not in ("only", "just")]:
        return len({at for at in nots if reading.spelling(at) in ("not", "n't")}) != 2
    # "Nobody wants to leave" denies the wanting alone.
    own = words if any(map(reading.is_finite, clause.verbs)) else (at for at in words if at >= first - 1)
    return any(_is_negative_word(clause, at) for at in own)


def _is_negative_word(clause: Clause, at: int) -> bool:
    reading = clause.reading
    if reading.spelling(at + 1) == "longer":
        return reading.spelling(at) == "no"
    is_idiom = reading.phrase_at(at, ("no doubt", "no ,", "no matter", "nothing but"))
    is_circumstance = reading.spelling(at) == "no" and reading.is_a(at - 1, "ADP")
    return reading.spelling(at) in _NEGATIVE_WORDS and not is_idiom and not is_circumstance


def _is_inverted(clause: Clause) -> bool:
    reading, first = clause.reading, clause.verbs[0]
    opens = reading.preceding(first) is None or reading.spelling(first - 1) == ","
    subjects = [at for head in clause.heads for at in reading.tree.children(head, "nsubj")]
    is_condition = reading.tree.relation(clause.top) == "advcl"
    return opens and reading.is_a(first, "AUX") and any(at > first for at in subjects) and not is_condition


CUES = Cues(
    is_negated=_is_negated,
    auxiliaries=_AUXILIARIES - {"have"} | _MODALS,
    group_words=_NOT | _NOT_TYPED_AS_ONE | {"to"},
    modals={cue: cue for cue in _MODALS | word_set("need possible impossible probable likely necessary")}
    | {"have": "must"},
    modal_forms={"ca": "can", "cant": "can"}
    | {f"{modal}nt": modal for modal in ("could", "should", "would", "must")},
    modal_adverbs={cue: (cue, cue) for cue in _MODAL_ADVERBS},
    conditional=None,
    complementisers=word_set("that"),
    contrast=word_set("but"),
    whether=word_set("if whether"),
    question_openers=("why", "how come"),
    is_inverted=_is_inverted,
    first_person=word_set("i me myself we us ourselves"),
    titles=word_set("mr mr. mrs mrs. ms ms. dr dr. sir"),
    name_particles=word_set("de van von"),
    speech_verbs=word_set(
        "say tell state declare announce explain add reply answer write tweet ask promise claim argue insist"
        " warn admit repeat note conclude shout call accuse recall stress"
    ),
    according_to=("according to",),
    addressing=word_set("to on at in during against"),
)
