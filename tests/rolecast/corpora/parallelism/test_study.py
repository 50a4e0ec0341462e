import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.corpora.parallelism.counterparts import find_counterparts
from rolecast.corpora.parallelism.shifts import shift_of
from rolecast.corpora.parallelism.study import Study


def studied(*pairs, examples=3):
    study = Study()
    for each in pairs:
        study.add(each, examples)
    study.sort()
    return study


def figures(kept):
    return tuple(kept.model_dump().values())


def shift(pair):
    [found] = find_counterparts(pair)
    return shift_of(found)


def test_a_literal_translation_is_no_shift(pair):
    assert shift(pair("We support plans", "support.01", "Nous soutenir projets")) is None


def test_another_voice_is_a_grammatical_shift(pair):
    passive = "projets/NOUN/2/nsubj:pass soutenir/VERB/0/root nous/PRON/2/obl:agent"
    links, roles = [(0, 2), (1, 1), (2, 0)], {"ARG1": 0, "ARG0": 2}
    found = shift(pair("We support plans", "support.01", passive, links=links, french_roles=roles))
    assert (found.kind, found.reason) == ("grammatical", "Voice: active in English, passive in French.")


def test_a_noun_for_a_verb_is_a_grammatical_shift(pair):
    noun = "our/PRON/2/nmod:poss support/NOUN/0/root plans/NOUN/2/nmod"
    assert shift(pair(noun, "support.01", "Nous soutenir projets")).reason.startswith("Word class")


@pytest.mark.parametrize(
    ("english", "french"), [("say.01", "repeat.01"), ("say.01", "state.01"), ("begin.01", "start.01")]
)
def test_a_near_synonym_is_a_mild_modification(pair, english, french):
    assert shift(pair("He verb it", english, "Il verbe cela", french, score=0.5)).kind == "mild-modification"


def test_a_lost_cause_is_a_serious_modification(pair):
    links, roles = [(1, 1), (2, 0)], {"ARG1": 0}
    found = shift(
        pair("Banks raise prices", "raise.01", "prix monter", "rise.01", links=links, french_roles=roles)
    )
    assert (found.kind, "cause" in found.reason) == ("serious-modification", True)


def test_an_unrelated_verb_is_sorted_by_its_link_and_by_what_it_is_said_of(pair):
    burden = ("Taxes increase costs", "increase.01", "Impôts alourdir coûts", "burden.01")
    assert shift(pair(*burden, score=0.95)).kind == "mild-modification"
    assert shift(pair(*burden, score=0.75)).kind == "serious-modification"
    assert shift(pair(*burden, score=0.75, links=[(1, 1)])).kind == "mutation"
    answer = ("We answer questions", "answer.01", "Nous examiner questions", "examine.01")
    assert shift(pair(*answer, score=0.55)).kind == "mutation"


def test_precision_counts_the_english_and_recall_the_french(pair):
    report = studied(
        pair("He say it", "say.01", "Il dire"),
        pair("He say it", "say.01", "Il déclarer cela", "state.01"),
        pair("He say it", "say.01", "Il dire cela", None),
        pair("He has it", "have.01", "Il a cela", None),
    )
    assert figures(report.overall["roleset"].frames) == (3, 2, 1, 33.3, 50.0)
    assert figures(report.overall["roleset"].roles) == (2, 1, 1, 50.0, 100.0)
    assert figures(report.overall["framenet_frame"].frames) == (3, 2, 2, 66.7, 100.0)
    assert report.by["framenet_frame"]["Statement"].frames.kept == 2
    assert report.by["framenet_frame"]["Communication"].frames.kept == 1
    assert figures(report.by["french_lemma"]["déclarer"].frames) == (1, 1, 0, 0.0, 0.0)
    assert report.by["english_lemma"]["say"].instead == {"déclarer": 1}
    assert figures(report.by["roleset"]["state.01"].frames) == (0, 1, 0, None, 0.0)
    assert figures(report.by_role["ARG1"]) == (1, 0, 0, 0.0, None)


def test_the_same_roleset_on_an_unlinked_word_is_not_kept(pair):
    report = studied(pair("He say it", "say.01", "Il dire cela", links=[]))
    assert figures(report.overall["roleset"].frames) == (1, 1, 0, 0.0, 0.0)


def test_a_noun_counts_only_with_a_counterpart_in_either_language(pair):
    nouns = "our/PRON/2/nmod:poss support/NOUN/0/root", "support.01", "notre/DET/2/det soutien/NOUN/0/root"
    assert figures(studied(pair(*nouns), pair(*nouns, links=[])).overall["roleset"].frames) == (
        1,
        1,
        1,
        100,
        100,
    )


@given(st.lists(st.tuples(*[st.sampled_from([None, "say.01", "state.01", "eat.01", "repeat.01"])] * 2)))
def test_the_rows_of_a_table_add_up_to_the_whole(pair, rolesets):
    report = studied(
        *(pair("He verb it", one, "Il verbe cela", other) for one, other in rolesets), examples=1
    )
    whole, rows = report.overall["roleset"].frames, [row.frames for row in report.by["roleset"].values()]
    assert whole.kept == sum(one == other is not None for one, other in rolesets) == report.literal
    for side in ("english", "french", "kept"):
        assert sum(getattr(row, side) for row in rows) == getattr(whole, side)
    assert all(len(each.examples) == min(each.count, 1) for each in report.shifts.values())
