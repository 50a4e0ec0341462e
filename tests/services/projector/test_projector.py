"""The projector is pure, so its input is built: words as `form/UPOS/head/relation[/lemma[/feats]]`."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast_core.document import Link, Word
from rolecast_core.rolesets import NUMBERED_ROLES, allows
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import Analysis, Labelling, Opinion, ProjectRequest
from rolecast_core.trace import repaired_links, replay
from rolecast_projector.projector import project


def words(notation):
    def word(at, form, upos, head, relation, lemma=None, feats="_"):
        place = {"id": at + 1, "head": head, "deprel": relation, "start": at, "end": at + 1}
        return Word(form=form, norm=form, lemma=lemma or form, upos=upos, feats=feats, **place)

    return tuple(word(at, *each.split("/")) for at, each in enumerate(notation.split()))


def frame(predicate, roleset, **roles):
    """Each role is (start, end, head)."""
    spans = [
        RoleSpan(role=role.replace("_", "-"), start=start, end=end, head=head)
        for role, (start, end, head) in roles.items()
    ]
    return SpanFrame(evoker=Evoker(predicate=predicate, roleset=roleset), arguments=spans)


def request(english, french, links, *frames, method="projection", labelling=None):
    pairs = [Link(english=link.split("-")[0], french=link.split("-")[1], score=0.9) for link in links.split()]
    return ProjectRequest(
        method=method,
        english=words(english),
        french=words(french),
        links=pairs,
        frames=frames,
        labelling=labelling,
    )


def outcome(request, method="projection"):
    [trace] = project(request.model_copy(update={"method": method})).predicates
    found = {
        each.role: " ".join(word.form for word in request.french[each.start : each.end])
        for each in trace.frame.arguments
    }
    return request.french[trace.frame.evoker.predicate].form, found, trace.frame.evoker.divergences


CATEGORIAL = request(
    "One/NUM/3/nsubj is/AUX/3/cop enough/ADJ/0/root",
    "Une/PRON/2/nsubj suffit/VERB/0/root",
    "0-0 1-1 2-1",
    frame(1, "be.01", ARG1=(0, 1, 0), ARG2=(2, 3, 2)),
)
LIGHT_VERB = request(
    "He/PRON/2/nsubj trusts/VERB/0/root",
    "Il/PRON/2/nsubj fait/VERB/0/root/faire confiance/NOUN/2/obj",
    "0-0 1-2",
    frame(1, "trust.02", ARG0=(0, 1, 0)),
)
STRUCTURAL = request(
    "prevent/VERB/0/root France/PROPN/1/obj",
    "éviter/VERB/0/root à/ADP/4/case la/DET/4/det France/PROPN/1/obl",
    "0-0 1-3",
    frame(0, "prevent.01", ARG1=(1, 2, 1)),
)


@pytest.mark.parametrize(
    ("case", "published"),
    [
        (CATEGORIAL, ("suffit", {"ARG1": "Une"}, ("categorial",))),
        (LIGHT_VERB, ("confiance", {"ARG0": "Il"}, ("light-verb",))),
        (STRUCTURAL, ("éviter", {"ARG1": "France"}, ("structural",))),
    ],
)
def test_fcfa_gives_the_published_outcomes(case, published):
    assert outcome(case, "fcfa") == published


def test_fcfa_records_why_a_label_was_skipped():
    [trace] = project(CATEGORIAL.model_copy(update={"method": "fcfa"})).predicates

    assert [(each.label, each.outcome, each.holder) for each in trace.decisions][1:] == [
        ("V", "assigned", None),
        ("ARG2", "taken", "V"),
    ]


def test_fcfa_makes_the_longest_run_the_argument_and_the_repairs_join_the_runs():
    case = request(
        "sell/VERB/0/root the/DET/4/det red/ADJ/4/amod car/NOUN/1/obj",
        "vends/VERB/0/root la/DET/4/det belle/ADJ/4/amod voiture/NOUN/1/obj rouge/ADJ/4/amod",
        "0-0 1-1 2-4 3-3",
        frame(0, "sell.01", ARG1=(1, 4, 3)),
    )

    assert outcome(case, "fcfa")[1] == {"C-ARG1": "la", "ARG1": "voiture rouge"}
    assert outcome(case)[1] == {"ARG1": "la belle voiture rouge"}


def test_repairs_add_the_preposition_and_the_light_verb():
    assert outcome(STRUCTURAL)[1] == {"ARG1": "à la France"}
    assert project(LIGHT_VERB).predicates[0].frame.evoker.light_verb == 1


def test_the_frame_moves_to_the_lexical_verb_and_negation_to_pas():
    case = request(
        "He/PRON/3/nsubj not/PART/3/advmod lied/VERB/0/root",
        "Il/PRON/5/nsubj n'/ADV/5/advmod a/AUX/5/aux:tense pas/ADV/5/advmod menti/VERB/0/root",
        "0-0 1-1 2-2",
        frame(2, "lie.08", ARG0=(0, 1, 0), ARGM_NEG=(1, 2, 1)),
    )

    assert outcome(case)[:2] == ("menti", {"ARG0": "Il", "ARGM-NEG": "pas"})


def test_a_modal_that_is_only_an_ending_leaves_the_verb_to_v():
    case = request(
        "He/PRON/3/nsubj would/AUX/3/aux sell/VERB/0/root",
        "Il/PRON/2/nsubj vendrait/VERB/0/root",
        "0-0 1-1 2-1",
        frame(2, "sell.01", ARG0=(0, 1, 0), ARGM_MOD=(1, 2, 1)),
    )

    assert outcome(case) == ("vendrait", {"ARG0": "Il"}, ())


def test_a_stray_function_word_carries_no_label_across_the_sentence():
    case = request(
        "the/DET/2/det mayor/NOUN/3/nsubj talks/VERB/0/root",
        "maire/NOUN/2/nsubj parle/VERB/0/root " + "très/ADV/2/advmod " * 4 + "le/DET/8/det soir/NOUN/2/obl",
        "0-6 1-0 2-1",
        frame(2, "talk.01", ARG0=(0, 2, 1)),
    )

    assert [(step.rule, step.link.french) for step in project(case).link_steps] == [
        ("stray-function-word", 6)
    ]


def frames_of(case):
    """Each frame as (predicate, roleset, {role: words})."""
    forms = [word.form for word in case.french]
    return [
        (
            forms[found.evoker.predicate],
            found.evoker.roleset,
            {each.role: " ".join(forms[each.start : each.end]) for each in found.arguments},
        )
        for found in (trace.frame for trace in project(case).predicates)
        if found
    ]


def rules_of(case):
    return {step.rule for trace in project(case).predicates for step in trace.steps}


ONLY_A_VERB = "sell/VERB/0/root"
SELL = frame(0, "sell.01")
FINITE = "VerbForm=Fin"


def test_a_label_inside_a_phrase_climbs_to_its_head():
    case = request(
        "sell/VERB/0/root cars/NOUN/1/obj",
        "vends/VERB/0/root un/DET/3/det lot/NOUN/1/obj de/ADP/5/case voitures/NOUN/3/nmod",
        "0-0 1-4",
        frame(0, "sell.01", ARG1=(1, 2, 1)),
    )

    assert project(case).predicates[0].frame.arguments[0].head == 2
    assert "own-clause" in rules_of(case)


def test_a_label_from_another_clause_goes():
    case = request(
        "sell/VERB/0/root cars/NOUN/1/obj",
        f"aime/VERB/0/root voitures/NOUN/1/obj si/SCONJ/4/mark vends/VERB/1/advcl/vendre/{FINITE}",
        "0-3 1-1",
        frame(0, "sell.01", ARG1=(1, 2, 1)),
    )

    assert frames_of(case) == [("vends", "sell.01", {})]


def test_an_expletive_takes_no_role_from_the_english_subject():
    case = request(
        "We/PRON/2/nsubj need/VERB/0/root",
        "Il/PRON/2/expl:subj faut/VERB/0/root/falloir",
        "0-0 1-1",
        frame(1, "need.01", ARG0=(0, 1, 0)),
    )

    assert frames_of(case) == [("faut", "need.01", {})]


def test_restrictive_ne_que_is_no_negation():
    case = request(
        "not/PART/2/advmod sell/VERB/0/root",
        "ne/ADV/2/advmod vends/VERB/0/root que/ADV/4/advmod ça/PRON/2/obj",
        "0-0 1-1",
        frame(1, "sell.01", ARGM_NEG=(0, 1, 0)),
    )

    assert "ARGM-NEG" not in outcome(case)[1]


HIDDEN = request(
    ONLY_A_VERB,
    "On/PRON/3/nsubj ne/ADV/3/advmod doit/VERB/0/root/devoir pas/ADV/3/advmod le/PRON/6/obj "
    "vendre/VERB/3/xcomp demain/ADV/6/advmod",
    "0-5",
    SELL,
)


def test_without_the_check_the_tree_supplies_what_the_english_lost():
    assert outcome(HIDDEN)[1] == {
        "ARG0": "On",
        "ARGM-MOD": "doit",
        "ARGM-NEG": "pas",
        "ARG1": "le",
        "ARGM-TMP": "demain",
    }
    assert rules_of(HIDDEN) >= {"subject", "modal", "hidden-negation", "complement", "modifier"}


def test_the_tree_supplies_nothing_under_fcfa_or_with_the_check():
    own = frame(5, "sell.01")
    opinion = Opinion(predicate=5, probability=1, analyses=[Analysis(frame=own, probability=1, roles={})])
    labelling = Labelling(frames=[own], opinions=[opinion])

    assert outcome(HIDDEN, "fcfa")[1] == {}
    assert outcome(HIDDEN.model_copy(update={"labelling": labelling}))[1] == {}


def test_the_predicates_alone_are_already_on_their_words():
    [trace] = project(LIGHT_VERB.model_copy(update={"predicates_only": True})).predicates

    assert (trace.frame.evoker.predicate, trace.frame.evoker.light_verb) == (2, 1)


@pytest.mark.parametrize(
    ("french", "verb", "wanted"),
    [
        ("tout/PRON/3/nsubj:pass est/AUX/3/aux:pass vendu/VERB/0/root", 2, {"ARG1": "tout"}),
        ("blé/NOUN/0/root vendu/VERB/1/acl/vendre/Tense=Past|VerbForm=Part", 1, {"ARG1": "blé"}),
        ("il/PRON/2/nsubj ose/VERB/0/root vendre/VERB/2/xcomp", 2, {"ARG0": "il"}),
        ("il/PRON/3/nsubj nous/PRON/3/iobj dit/VERB/0/root vendre/VERB/3/xcomp", 3, {"ARG0": "nous"}),
        ("Léa/PROPN/0/root qui/PRON/3/nsubj/qui/PronType=Rel vend/VERB/1/acl:relcl", 2, {"ARG0": "Léa"}),
        ("il/PRON/2/expl:subj semble/VERB/0/root vendre/VERB/2/xcomp", 2, {}),
    ],
    ids=["passive", "participle", "subject control", "object control", "antecedent", "expletive"],
)
def test_the_subject_is_found_where_it_stands(french, verb, wanted):
    assert outcome(request(ONLY_A_VERB, french, f"0-{verb}", SELL))[1] == wanted


def test_a_translation_that_swaps_subject_and_object_is_turned_back():
    case = request(
        "Max/PROPN/2/nsubj sees/VERB/0/root Léa/PROPN/2/obj",
        "Léa/PROPN/2/nsubj voit/VERB/0/root Max/PROPN/2/obj",
        "0-2 1-1 2-0",
        frame(1, "see.01", ARG0=(0, 1, 0), ARG1=(2, 3, 2)),
    )

    assert outcome(case)[1] == {"ARG0": "Léa", "ARG1": "Max"}


def test_a_verb_whose_roleset_the_scheme_fixes_needs_no_english_predicate():
    case = request(
        ONLY_A_VERB, "il/PRON/2/expl:subj faut/VERB/0/root/falloir vendre/VERB/2/xcomp", "0-2", SELL
    )

    assert frames_of(case) == [("vendre", "sell.01", {}), ("faut", "need.01", {"ARG1": "vendre"})]


def test_without_the_check_the_copulas_roleset_stays_off_other_verbs():
    assert frames_of(CATEGORIAL) == []
    assert "copula-frame" in rules_of(CATEGORIAL)


def checked(own_roleset_probability):
    own, projected = (
        frame(1, "go.02", ARG0=(0, 1, 0), ARG4=(2, 4, 3)),
        frame(1, "attend.01", ARG0=(0, 1, 0), ARG1=(2, 4, 3)),
    )
    analyses = [
        Analysis(frame=own, probability=own_roleset_probability, roles={0: {"ARG0": 1}, 3: {"ARG4": 1}}),
        Analysis(
            frame=projected, probability=1 - own_roleset_probability, roles={0: {"ARG0": 1}, 3: {"ARG1": 1}}
        ),
    ]
    labelling = Labelling(frames=[own], opinions=[Opinion(predicate=1, probability=0.99, analyses=analyses)])
    return request(
        "She/PRON/2/nsubj attends/VERB/0/root school/NOUN/2/obj",
        "Elle/PRON/2/nsubj va/VERB/0/root à/ADP/4/case lycée/NOUN/2/obl",
        "0-0 1-1 2-3",
        frame(1, "attend.01", ARG0=(0, 1, 0), ARG1=(2, 3, 2)),
        labelling=labelling,
    )


def test_the_check_settles_the_roleset_and_then_the_roles_within_it():
    assert outcome(checked(0.999))[1] == {"ARG0": "Elle", "ARG4": "à lycée"}
    assert outcome(checked(0.6))[1] == {"ARG0": "Elle", "ARG1": "à lycée"}


def test_the_french_labeller_supplies_a_predicate_that_projection_lost():
    lost, supplied = project(checked(0.9).model_copy(update={"links": ()})).predicates

    assert lost.frame is None
    assert (supplied.frame.evoker.roleset, supplied.frame.evoker.source) == ("go.02", "model")


RELATIONS = ["nsubj", "obj", "obl", "case", "aux", "aux:caus", "cop", "xcomp", "advmod", "conj", "acl:relcl"]


@st.composite
def sentences(draw):
    order = draw(st.integers(1, 7).flatmap(lambda size: st.permutations(range(1, size + 1))))
    heads = {word: draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    tags = st.sampled_from(["VERB", "VERB", "AUX", "NOUN", "ADP", "PRON", "ADJ", "PUNCT"])
    relations = st.sampled_from(RELATIONS)
    lemmas = st.sampled_from(["faire", "devoir", "pas", "mot", "être", "avoir", "toujours"])
    return words(
        " ".join(f"{draw(lemmas)}/{draw(tags)}/{heads[word]}/{draw(relations)}" for word in sorted(heads))
    )


@st.composite
def frames(draw, size, predicate):
    cuts = sorted({0, size, predicate, predicate + 1, *draw(st.sets(st.integers(0, size)))})
    free = [(start, end, start) for start, end in pairwise(cuts) if start != predicate]
    roles = draw(st.permutations(["ARG0", "ARG1", "ARGM_NEG", "ARGM_TMP", "R_ARG0", "C_ARG1"]))
    return frame(
        predicate, draw(st.sampled_from(["sell.01", "go.02"])), **dict(zip(roles, free, strict=False))
    )


@st.composite
def requests(draw):
    english, french = draw(sentences()), draw(sentences())
    sources, targets = st.integers(0, len(english) - 1), st.integers(0, len(french) - 1)
    links = [
        Link(english=a, french=b, score=0.8)
        for a, b in draw(st.sets(st.tuples(sources, targets), min_size=len(english)))
    ]
    own = [draw(frames(len(french), at)) for at in range(len(french))]
    odds = st.dictionaries(
        targets, st.dictionaries(st.sampled_from(["ARG0", "ARG1", "ARGM-TMP"]), st.floats(0, 0.3))
    )
    opinions = [
        Opinion(
            predicate=at,
            probability=draw(st.floats(0, 1)),
            analyses=[Analysis(frame=each, probability=0.5, roles=draw(odds))],
        )
        for at, each in enumerate(own)
    ]
    return ProjectRequest(
        method=draw(st.sampled_from(["fcfa", "projection"])),
        english=english,
        french=french,
        links=links,
        frames=[draw(frames(len(english), at)) for at in draw(st.sets(sources, min_size=1))],
        labelling=draw(st.sampled_from([None, Labelling(frames=own[:1], opinions=opinions)])),
    )


@settings(max_examples=150)
@given(requests())
def test_replaying_the_trace_gives_exactly_the_output(case):
    projection = project(case)

    links = repaired_links(case.links, projection.link_steps)
    for trace in projection.predicates:
        assert replay(trace.steps) == trace.frame
        for at, step in enumerate(trace.steps):
            assert step.reason and (
                step.removed is None or step.removed in replay(trace.steps[:at]).arguments
            )
        if trace.english is None:
            continue
        # The published algorithm, written again from the links alone.
        labels = {at: each.role for each in trace.english.arguments for at in each.positions}
        labels[trace.english.evoker.predicate] = "V"
        wanted = {link.french: labels[link.english] for link in reversed(links) if link.english in labels}
        assert {each.french: each.label for each in trace.decisions if each.outcome == "assigned"} == wanted
        first = replay(step for step in trace.steps if step.stage == "fcfa")
        assert (first is None) == ("V" not in wanted.values())
        if first:
            got = {at: each.role for each in first.arguments for at in each.positions} | {
                first.evoker.predicate: "V"
            }
            assert {at: role.removeprefix("C-") for at, role in got.items()} == {
                at: role.removeprefix("C-") for at, role in wanted.items()
            }


@settings(max_examples=150)
@given(requests())
def test_every_frame_is_well_formed(case):
    found = [trace.frame for trace in project(case).predicates if trace.frame]

    assert case.method == "fcfa" or len({each.evoker.predicate for each in found}) == len(found)
    for each in found:
        numbered = [argument.role for argument in each.arguments if argument.role in NUMBERED_ROLES]
        assert len(numbered) == len(set(numbered))
        assert not any(one.overlaps(other) for one, other in combinations(each.arguments, 2))
        for argument in each.arguments:
            assert 0 <= argument.start <= argument.head < argument.end <= len(case.french)
            assert {each.evoker.predicate, each.evoker.light_verb}.isdisjoint(argument.positions)
            assert allows(each.evoker.roleset, argument.role) and 0 <= argument.confidence <= 1
