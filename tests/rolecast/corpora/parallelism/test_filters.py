import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.corpora.parallelism.filters import FrameFilter
from rolecast.corpora.parallelism.landings import landings
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast.evaluation.filters import Judged, JudgedDocument, recall_at_best_frame_precision

FILTERS = ("occurrence", "best-frame", "all-frames")


def verdict(name, pair, corpus, counted_itself=False):
    [only] = FrameFilter(name, SenseCounts(corpus), counted_itself).judge(pair)
    return only


def test_a_frame_arrives_at_the_lexical_verb_whatever_the_french_frames_say(pair):
    french = "Il/PRON/3/nsubj a/AUX/3/aux:tense mentir/VERB/0/root"
    [(_, landed, score)] = landings(pair("He lie", "lie.08", french, "have.03", score=0.7))
    assert (landed.lemma, landed.position, landed.roleset, score) == ("mentir", 2, "lie.08", 0.7)


def test_best_frame_counts_the_chosen_roleset_and_all_frames_every_possible_one(pair):
    run, operate = (pair("He run it", roleset, "Il diriger cela") for roleset in ("run.02", "run.01"))
    lead = pair("He lead it", "lead.02", "Il diriger cela")
    corpus = [run, operate, operate, *[lead] * 2]
    kept = {
        name: [verdict(name, each, corpus).objection is None for each in (run, operate, lead)]
        for name in FILTERS[1:]
    }
    assert kept == {"best-frame": [False, True, True], "all-frames": [True, True, False]}


def test_ours_keeps_a_minority_sense_in_its_own_construction(pair):
    about = pair("It concern", "concern.02", "se/PRON/2/expl:pv agir/VERB/0/root")
    corpus = [*[pair("He act", "act.02", "Il agir")] * 60, *[about] * 6]
    assert verdict("best-frame", about, corpus).objection
    assert verdict("occurrence", about, corpus).objection is None
    plain = verdict("occurrence", pair("It concern", "concern.02", "Il agir"), corpus)
    assert plain.objection == "the verb, built this way, usually receives another roleset"


def test_a_lemma_seen_once_does_not_vouch_for_itself(pair):
    sure, loose = (pair("He mend it", "mend.01", "Il rafistoler cela", score=score) for score in (0.95, 0.55))
    counted, unseen = verdict("occurrence", loose, [loose], True), verdict("occurrence", loose, [])
    assert (counted.objection, counted.probability) == (unseen.objection, unseen.probability)
    assert "link" in verdict("occurrence", loose, []).objection
    assert verdict("occurrence", sure, []).objection is None
    assert verdict("best-frame", loose, [loose], counted_itself=True).objection is None
    assert verdict("best-frame", sure, []).objection == "the lemma was never counted"


@pytest.mark.parametrize("name", FILTERS)
@pytest.mark.parametrize("source", ["model", "corrected"])
def test_a_frame_that_was_not_projected_is_left_alone(pair, name, source):
    found = verdict(name, pair("He eat it", "eat.01", "Il dire cela", source=source, score=0.1), [])
    assert (found.landing, found.objection) == (None, None)


def test_an_english_noun_counts_against_a_verb_and_not_against_a_noun(pair):
    noun = "our/PRON/2/nmod:poss support/NOUN/0/root"
    on_verb, on_noun = (
        verdict("occurrence", pair(noun, "support.01", f"notre/DET/2/det appui/{tag}/0/root"), [])
        for tag in ("VERB", "NOUN")
    )
    assert on_verb.probability < on_noun.probability


@settings(max_examples=20)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0.2, 0.5, 0.7, 0.9]), st.booleans()), min_size=1))
def test_the_recall_at_best_frames_precision_is_that_of_the_best_threshold(frames):
    judged = [Judged(right, p, frozenset(["best-frame"] * best)) for right, p, best in frames]
    best = [right for right, _, kept in frames if kept]
    cuts = ([right for right, p, _ in frames if p >= cut] for _, cut, _ in frames)
    most = max((sum(kept) for kept in cuts if sum(kept) * len(best) >= sum(best) * len(kept)), default=0)
    recall, gain = recall_at_best_frame_precision([JudgedDocument(tuple(judged), expected=100)])
    assert (recall.value, gain.value) == (most, most - sum(best))
