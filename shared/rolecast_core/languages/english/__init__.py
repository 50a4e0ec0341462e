"""English, the language that roles are projected from."""

from rolecast_core.languages.description import Cues, Language
from rolecast_core.languages.english.writing import WRITING
from rolecast_core.word_sets import word_set

_MODALS = word_set("must should can could may might would shall ought")
_HEDGES = word_set(
    "need possible impossible probable likely necessary maybe perhaps possibly probably certainly surely"
    " necessarily apparently"
)
_CUES = Cues(
    auxiliaries=word_set("go") | _MODALS,
    modals={cue: cue for cue in _MODALS | _HEDGES} | {"have": "must"},
    negators=word_set("not n't nt never neither nor hardly no nobody nothing none nowhere without")
    | word_set("dont doesnt didnt isnt arent wasnt havent hasnt aint cant couldnt shouldnt wouldnt wont")
    | {"no longer"},
    only=word_set("only just"),
    idioms=frozenset({"no doubt", "no matter", "nothing but"}),
    why=word_set("why"),
    whether=word_set("if whether"),
    against=word_set("against"),
    me=word_set("i me myself"),
    us=word_set("we us ourselves"),
    you=word_set("you"),
    titles=word_set("mr mr. mrs mrs. ms ms. dr dr. sir"),
)

ENGLISH = Language(code="en", name="English", writing=WRITING, cues=_CUES, grammar=None)
