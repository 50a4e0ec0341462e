import pytest

from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record
from stance_example.english import english_stances
from stance_example.messages import Filler, Proposition
from stance_example.scoring import stances

TAX, CLAUSE = Filler(text="la taxe", start=15, end=22), Filler(text="abolir la taxe", start=8, end=22)
CASES = {
    "Nous soutenons votre projet.": [("alice", "votre projet", 1)],
    "Je ne soutiens pas cette réforme.": [("alice", "cette réforme", -1)],
    "Paul refuse la réforme.": [("Paul", "réforme", -1)],
    "Je veux protéger les forêts.": [("alice", "forêts", 1)],
    "Je veux abolir cette taxe.": [("alice", "cette taxe", -1)],
    "Il faut protéger les forêts.": [("alice", "forêts", 1)],
    "Je suis contre cette loi.": [("alice", "cette loi", -1)],
    "Je ne crois pas que Paul soutienne la réforme.": [("Paul", "réforme", -1)],
    "Paul dit qu'il faut protéger les forêts.": [("Paul", "forêts", 1)],
    "Ils veulent abolir cette taxe.": [],
    "La digue protège le village.": [],
    "Soutenez-vous la réforme ?": [],
}


def test_all_but_one_stance_have_their_holder_their_target_and_their_sign(pipeline):
    documents = pipeline.label([Record(text=text, meta={"author": "alice"}) for text in CASES], Options())

    found = {
        document.text: scored(*(Proposition(key="", **each.model_dump()) for each in propositions(document)))
        for document in documents
    }

    wrong = {text: found[text] for text in CASES if found[text] != CASES[text]}
    assert len(wrong) <= 1, wrong


def scored(*said):
    return [(each.holder, each.target, round(each.attitude, 2)) for each in stances(said)]


def said(lemma, actor=None, target=TAX, **fields):
    doer = {"ARG0": Filler(text=actor, start=0, end=2, entity=actor)} if actor else {}
    usual = {
        "key": "",
        "id": "1",
        "sentence": "",
        "speaker": "alice",
        "holder": "alice",
        "status": "asserted",
    }
    roles = {"arguments": doer | {"ARG1": target}, "actor_role": "ARG0"}
    return Proposition(english_lemma=lemma, **usual | roles | fields)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ([said("support", "alice")], [("alice", "taxe", 1)]),
        ([said("support", "alice", polarity="negative")], [("alice", "taxe", -1)]),
        ([said("refuse", "Paul")], [("Paul", "taxe", -1)]),
        ([said("support", "Paul", status="possible")], [("Paul", "taxe", 0.33)]),
        ([said("support", "Paul", status="asked")], []),
        ([said("protect", status="wanted")], [("alice", "taxe", 1)]),
        ([said("protect", "Paul")], []),
        ([said("protect", "alice", polarity="negative")], []),
        ([said("abolish", status="wanted", holder="Ils")], []),
        (
            [said("say", "Paul", CLAUSE), said("protect", status="wanted", holder="Paul")],
            [("Paul", "taxe", 1)],
        ),
        ([said("want", "alice", CLAUSE), said("abolish", "alice", status="wanted")], [("alice", "taxe", -1)]),
    ],
)
def test_a_stance_follows_the_verb_the_status_the_polarity_and_the_holder(sentence, expected):
    assert scored(*sentence) == expected


def test_bare_english_is_scaled_by_the_negation_and_the_modals_before_the_trigger():
    scored = english_stances("We don't support the plan, but she might oppose the tax.")

    assert [(each.belief_content, each.belief_strength, each.sentiment_strength) for each in scored] == [
        ("the plan", -3, 1),
        ("the tax", 1, -1),
    ]
