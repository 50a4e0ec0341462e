"""French cues of modality, questions and reported speech."""

import re

from rolecast_claims.clause import Clause
from rolecast_claims.cues import Cues
from rolecast_claims.languages.french_negation import NE, NEGATORS, QUE, is_negated
from rolecast_core.word_sets import word_set

_CLITICS = word_set("me m' te t' se s' le la les l' lui leur y en nous vous")
_ONLY_SUBJECTS = word_set("je tu il ils elle elles on ce")
_MAYBE = ("peut-être", "peut-etre", "peutêtre", "peutetre", "ptet", "ptetre", "ptêtre", "ptete", "ptèt")
_MODAL_ADVERBS = {
    "possiblement": "possibly",
    "éventuellement": "possibly",
    "probablement": "probably",
    "vraisemblablement": "probably",
    "sans doute": "probably",
    "certainement": "certainly",
    "forcément": "necessarily",
    "apparemment": "apparently",
}


def _is_inverted(clause: Clause) -> bool:
    reading, verb = clause.reading, clause.verbs[0]
    enclitic = reading.spelling(verb + 1)
    if not enclitic.startswith("-"):
        return False
    # "Levez-vous" is an order.
    is_order = "Mood=Imp" in reading.words[verb].feats or reading.tree.relation(verb + 1) != "nsubj"
    is_subject = enclitic.rpartition("-")[2] in _ONLY_SUBJECTS or not is_order
    # "Dit-il" and "peut-être ment-il" ask nothing.
    before = map(reading.spelling, reading.before(verb))
    is_stylistic = not {"aussi", "ainsi", "doute", "peine", "encore", *_MAYBE}.isdisjoint(before)
    is_aside = reading.lemma(clause.verb) in CUES.speech_verbs and clause.boundary(verb) is not None
    return is_subject and not is_stylistic and not is_aside


CUES = Cues(
    is_negated=is_negated,
    auxiliaries=word_set("avoir être aller venir pouvoir devoir"),
    group_words=NE | NEGATORS | _CLITICS | {"tout", "tous", "même", "donc", *_MAYBE},
    modals={
        "devoir": "must",
        "falloir": "must",
        "pouvoir": "can",
        "possible": "possible",
        "impossible": "impossible",
        "probable": "probable",
        "nécessaire": "necessary",
    },
    modal_forms={
        **dict.fromkeys(word_set("dois doit devons devez doivent devrait devraient devra"), "devoir"),
        **dict.fromkeys(word_set("peux pouvons pouvez peuvent pourrait pourraient pourra"), "pouvoir"),
        **dict.fromkeys(word_set("faut faudrait faudra fallait fallu faille"), "falloir"),
    },
    modal_adverbs={
        **dict.fromkeys((*_MAYBE, "peut être"), ("peut-être", "maybe")),
        **dict.fromkeys(("sûrement", "surement"), ("sûrement", "surely")),
        **{cue: (cue, english) for cue, english in _MODAL_ADVERBS.items()},
    },
    conditional=re.compile(r"(?:er|aur|devr|pourr|faudr|voudr|vaudr|iendr|verr)(?:ais|ait|ions|iez|aient)$"),
    complementisers=QUE,
    contrast=word_set("mais"),
    whether=word_set("si s'"),
    question_openers=("pourquoi", "comment", "combien", "est -ce", "est ce", "qu' est -ce", "qu' est ce"),
    is_inverted=_is_inverted,
    first_person=word_set("je j' j me m' moi nous"),
    titles=word_set("m m. mr mme mlle monsieur madame dr dr. pr me"),
    name_particles=word_set("le de du"),
    speech_verbs=word_set(
        "dire déclarer affirmer assurer annoncer expliquer ajouter répondre lancer estimer écrire tweeter"
        " juger demander promettre dénoncer accuser rappeler souligner préciser insister conclure confier"
        " avouer reconnaître répéter marteler prévenir avertir regretter déplorer crier scander indiquer"
        " poursuivre rétorquer répliquer commenter réagir plaider résumer tacler qualifier sortir"
        " exclamer indigner interroger"
    ),
    according_to=("selon", "d' après"),
    addressing=word_set("à au aux sur dans lors face contre chez devant hier"),
)
