"""The function words that propositions name. Verbs are lemmas, and each modal cue maps to its English."""

from collections.abc import Mapping
from dataclasses import dataclass

from rolecast_core.document import TextLang
from rolecast_core.word_sets import Words, word_set


@dataclass(frozen=True)
class Cues:
    auxiliaries: Words
    """Verbs that lend tense or modality to the next one, and form one clause with it."""
    modals: Mapping[str, str]
    """Auxiliaries, adverbs, and verbs and adjectives that govern a clause."""
    negators: Words
    """Those that the role ARGM-NEG leaves out, such as a subject or a preposition, among others."""
    only: Words
    """After a negator, they undo it: "pas seulement"."""
    idioms: Words
    """Pairs of words that deny nothing."""
    why: Words
    whether: Words
    me: Words
    us: Words
    you: Words
    titles: Words
    kinds: Words = frozenset()
    """Nouns that say who or what the name after them is."""


_FRENCH = Cues(
    auxiliaries=word_set("aller venir pouvoir devoir"),
    modals={
        **{"devoir": "must", "falloir": "must", "pouvoir": "can", "nécessaire": "necessary"},
        **{cue: cue for cue in ("possible", "impossible", "probable")},
        **{"peut-être": "maybe", "possiblement": "possibly", "éventuellement": "possibly"},
        **dict.fromkeys(("probablement", "vraisemblablement", "sans doute"), "probably"),
        **{"sûrement": "surely", "certainement": "certainly", "forcément": "necessarily"},
        "apparemment": "apparently",
    },
    negators=word_set(
        "pas pa jamais rien personne aucun aucune guère nul nulle nullement aucunement ni sans"
    ),
    only=word_set("que qu' seulement uniquement"),
    idioms=frozenset({"sans doute", "pas mal", "si jamais", "à jamais", "pour rien", "non sans"}),
    why=word_set("pourquoi comment combien"),
    whether=word_set("si s'"),
    me=word_set("je j' j me m' moi"),
    us=word_set("nous"),
    you=word_set("tu t' te toi vous"),
    titles=word_set("m m. mr mme mlle monsieur madame dr dr. pr me"),
    kinds=word_set(
        "m m. mr mme monsieur madame président présidente ministre maire député députée sénateur sénatrice"
        " candidat candidate général colonel capitaine commandant docteur professeur juge préfet pape père"
        " roi reine prince chancelier chancelière camarade collègue ami amie journaliste écrivain"
        " dr pr porte-parole avocat avocate princesse abbé institut fondation université consortium"
        " groupe société entreprise compagnie banque laboratoire géant firme multinationale cabinet agence"
        " association collectif ong syndicat parti mouvement journal quotidien magazine région"
    ),
)
_ENGLISH_MODALS = word_set("must should can could may might would shall ought")
_ENGLISH_HEDGES = word_set(
    "need possible impossible probable likely necessary maybe perhaps possibly probably certainly surely"
    " necessarily apparently"
)
_ENGLISH = Cues(
    auxiliaries=word_set("go") | _ENGLISH_MODALS,
    modals={cue: cue for cue in _ENGLISH_MODALS | _ENGLISH_HEDGES} | {"have": "must"},
    negators=word_set("not n't nt never neither nor hardly no nobody nothing none nowhere without")
    | word_set("dont doesnt didnt isnt arent wasnt havent hasnt aint cant couldnt shouldnt wouldnt wont")
    | {"no longer"},
    only=word_set("only just"),
    idioms=frozenset({"no doubt", "no matter", "nothing but"}),
    why=word_set("why"),
    whether=word_set("if whether"),
    me=word_set("i me myself"),
    us=word_set("we us ourselves"),
    you=word_set("you"),
    titles=word_set("mr mr. mrs mrs. ms ms. dr dr. sir"),
)
_HINDI_MODALS = {
    ("sakna", "can"): "sakta sakti sakte saka saki sake sakega sakegi sakenge skta skti skte सकता सकती सकते",
    ("chahiye", "should"): "chahie chaiye चाहिए चाहिये",
    ("padna", "must"): "padega padegi padenge padta padti पड़ेगा पड़ेगी",
    ("shayad", "maybe"): "शायद",
    ("zaroor", "certainly"): "zarur jarur jaroor ज़रूर जरूर",
}
_HINDI_ENGLISH = Cues(
    auxiliaries=_ENGLISH.auxiliaries,
    modals={**_ENGLISH.modals, **dict(_HINDI_MODALS.keys())},
    # Hindi's negations come from the roles: in a tweet, the tree often hangs one from the wrong verb.
    negators=_ENGLISH.negators,
    only=_ENGLISH.only,
    idioms=_ENGLISH.idioms,
    why=word_set("why kyun kyon kyu kaun क्यों कौन"),
    whether=_ENGLISH.whether | word_set("agar अगर"),
    me=word_set("i myself main mai maine mujhe mujhko मैं मैंने मुझे"),
    us=_ENGLISH.us | word_set("hum ham humne hamne hume hamein humein humko हम हमने हमें"),
    you=_ENGLISH.you | word_set("tum tumne aap aapne तुम आप"),
    titles=_ENGLISH.titles | word_set("shri shree smt"),
)

CUES: Mapping[TextLang, Cues] = {"fr": _FRENCH, "en": _ENGLISH, "hi-en": _HINDI_ENGLISH}
MODAL_LEMMAS = {
    **{form: lemma for (lemma, _), forms in _HINDI_MODALS.items() for form in forms.split()},
    **dict.fromkeys(("peut-etre", "peut être", "peut etre", "ptet", "ptetre"), "peut-être"),
    "surement": "sûrement",
}
"""By spelling, where the lemmatiser cannot be relied on."""
