import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_claims.actors import merge_names
from rolecast_claims.attribution import Attribution


def merged(*met, chosen=None, aliases=None):
    """A bare name is a person who is met once."""
    rows = [(each, "PER", 1) if isinstance(each, str) else each for each in met]
    return {
        each.name: each.actor for each in merge_names(rows, Attribution(aliases=aliases or {}), chosen or {})
    }


@pytest.mark.parametrize(
    "spelling",
    [
        "MELENCHON",
        "Jean Luc Melenchon",
        "JLMelenchon",
        "J.-L. Mélenchon",
        "MelenchonJeanLuc",
        "JLM_officiel",
        "LFI_Melenchon",
        "JLMelenchonFR",
        "JeaMelenchon",
    ],
)
def test_a_spelling_a_surname_and_a_handle_become_the_full_name(spelling):
    assert merged(("Jean-Luc Mélenchon", "PER", 2), spelling)[spelling] == "Jean-Luc Mélenchon"


def test_two_people_with_one_surname_stay_two_and_the_surname_goes_to_neither():
    names = ("Marine Le Pen", "Jean-Marie Le Pen", "Le Pen")
    assert merged(*names) == {name: name for name in names}
    assert merged("Marine Le Pen", "Le Pen", "LePen")["LePen"] == "Marine Le Pen"


def test_a_very_rare_namesake_neither_blocks_a_surname_nor_takes_it():
    assert merged(("Paul Vasseur", "PER", 200), "Zoé Vasseur", "Vasseur")["Vasseur"] == "Paul Vasseur"
    strays = ("Loi Vasseur", "Mrs Vasseur", "Zoé Vasseur")
    assert merged(("Paul Vasseur", "PER", 60), *strays, "Vasseur")["Vasseur"] == "Paul Vasseur"
    assert merged("Zoé Vasseur", ("Vasseur", "PER", 200))["Vasseur"] == "Vasseur"


def test_a_full_name_is_weighed_with_its_handles():
    met = (("VasseurPaul", None, 200), "Paul Vasseur", "Zoé Vasseur", ("Vasseur", "PER", 90))
    assert merged(*met)["Vasseur"] == "Paul Vasseur"


def test_a_name_that_only_looks_like_a_handle_stays_apart():
    assert merged("Léandre Roy", "Léa Roy")["Léa Roy"] == "Léa Roy"
    assert merged("Éric Martin", "Martine")["Martine"] == "Martine"


@pytest.mark.parametrize(
    ("name", "other"),
    [
        (("Eva Roy", "PER", 1), "Évariste Roy"),
        (("Berlin", "LOC", 1), "Bernard Lin"),
        (("Lenovo", "ORG", 1), ("Novo", "ORG", 1)),
        (("Le Havre", "LOC", 1), ("Havre", "ORG", 1)),
    ],
)
def test_a_name_that_is_written_as_one_is_nobodys_handle(name, other):
    assert merged(name, other)[name[0]] == name[0]


def test_an_organisations_handle_may_pass_for_a_place():
    assert merged(("Poste", "ORG", 3), ("LaPoste", "LOC", 1))["LaPoste"] == "Poste"


@pytest.mark.parametrize(("kind", "actor"), [("ORG", "Courrier"), ("LOC", "lecourrierfr")])
def test_an_organisations_handle_may_hold_its_article(kind, actor):
    assert merged(("Courrier", kind, 3), ("lecourrierfr", None, 1))["lecourrierfr"] == actor


@pytest.mark.parametrize(("full", "short"), [("PER", "LOC"), ("ORG", "PER"), (None, None)])
def test_only_a_person_has_a_surname(full, short):
    assert merged(("Anatole France", full, 1), ("France", short, 1))["France"] == "France"


def test_a_persons_decisions_come_first_and_carry_what_was_merged():
    names = ("Paul Vasseur", "Vasseur", "Polo")
    assert merged(*names, chosen={"Vasseur": "Vasseur"})["Vasseur"] == "Vasseur"
    assert set(merged(*names, chosen={"Paul Vasseur": "Polo"}).values()) == {"Polo"}
    assert set(merged(*names, aliases={"Le maire": ("Paul Vasseur", "Polo")}).values()) == {"Le maire"}


NAMES = st.sampled_from(
    ["Ana Roy", "Roy", "A. Roy", "AnaRoy", "RoyAna", "Luc Roy", "roy_officiel", "?", "Ana Le Roy"]
)


@given(
    st.lists(st.tuples(NAMES, st.sampled_from(["PER", "ORG", None]), st.integers(0, 99))),
    st.dictionaries(NAMES, NAMES),
)
def test_every_name_gets_one_actor_whatever_the_order(met, chosen):
    found = merged(*met, chosen=chosen)
    assert found.keys() == {name for name, *_ in met}
    assert found == merged(*reversed(met), chosen=chosen)
