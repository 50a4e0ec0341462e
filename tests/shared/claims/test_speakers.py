import pytest

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record

ATTRIBUTION = Attribution(
    author_field="Compte",
    aliases={
        "Emmanuel Macron": ("Macron",),
        "Les Verts": ("@EELV",),
        "Marine Le Pen": ("Le Pen",),
    },
)


def labelled(pipeline, text, lang="fr"):
    record = Record(text=text, meta={"compte": "@mairie"})
    [document] = pipeline.label([record], Options(lang=lang, method="direct"))
    return {each.predicate: each for each in propositions(document, ATTRIBUTION)}


SPEECH = [
    ("Je refuse cette loi.", "mairie", False),
    ("RT @senat: Je refuse cette loi.", "senat", True),
    ("RT @senat: RT @EELV: je refuse cette loi", "Les Verts", True),
    ("Bravo ! RT @senat: Je refuse cette loi.", "senat", True),
    ("Macron : « Tout va mal. Je refuse cette loi. »", "Emmanuel Macron", True),
    ("Macron : « Tout va bien. » Je refuse cette loi.", "mairie", False),
    ('Le ministre du Travail : "Je refuse cette loi"', "Le ministre du Travail", True),
    ("Fillon : &quot;Je refuse cette loi&quot;", "Fillon", True),
    ("Fillon a déclaré : « Je refuse cette loi. »", "Fillon", True),
    ('RT @senat: #Debat Fillon à Macron: "Je refuse cette loi"', "Fillon", True),
    ('RT @senat: "Je refuse cette loi" @EELV #Debat', "Les Verts", True),
    ("« Je refuse cette loi », a déclaré Marine Le Pen.", "Marine Le Pen", True),
    ("« Je refuse cette loi, dit le maire, et je pars. »", "le maire", True),
    ('Hamon : « Valls m\'a dit : "Je refuse cette loi" »', "Valls", True),
    ("“@senat: Je refuse cette loi” bravo", "senat", True),
    ("J'ai dit : « Je refuse cette loi. »", "mairie", True),
    ('"Je refuse cette loi, parce que la carence des pa… https://t.co/x', "mairie", True),
    ("Il a dit : « Je refuse cette loi. »", None, True),
    ("« Je refuse cette loi » Quelle honte !", None, True),
]


def test_je_is_whoever_speaks_within_the_models_margin(pipeline):
    wrong = {}
    for text, speaker, quoted in SPEECH:
        found = labelled(pipeline, text)["refuse"]
        if (found.speaker, found.quoted, found.arguments["ARG0"].entity) != (speaker, quoted, speaker):
            wrong[text] = found.speaker
    assert len(wrong) <= 0.2 * len(SPEECH), wrong


def test_scare_quotes_are_nobodys_speech(pipeline):
    assert not labelled(pipeline, 'Le maire "travaille" beaucoup.')["travaille"].quoted


def test_an_english_quotation_has_its_speaker(pipeline):
    found = labelled(pipeline, '"I support the law," the minister said.', "en")["support"]
    assert (found.speaker, found.arguments["ARG0"].entity) == ("the minister", "the minister")


@pytest.mark.parametrize(
    ("subject", "entity"),
    [
        *((name, "Emmanuel Macron") for name in ("Macron", "#Macron", "@EmmanuelMacron", "E. Macron")),
        ("Le président Macron", "Emmanuel Macron"),
        ("Le Pen", "Marine Le Pen"),
        ("Jean-Marie Le Pen", "Jean-Marie Le Pen"),
        ("M. Fillon", "Fillon"),
        ("Le parti de Macron", None),
        ("Il", None),
    ],
)
def test_an_entity_is_what_the_whole_phrase_names(pipeline, subject, entity):
    assert labelled(pipeline, f"{subject} refuse cette loi.")["refuse"].arguments["ARG0"].entity == entity
