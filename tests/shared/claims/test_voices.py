"""Propositions from fixed analyses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_claims.attribution import Attribution, UnknownAuthorField
from rolecast_claims.propositions import propositions
from rolecast_core.document import Claim, Document, Holder, Sentence, Word
from rolecast_core.rolesets import participant_roles
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_core.word_sets import word_set
from rolecast_formats.labelled import read_labelled
from rolecast_formats.registry import FORMATS
from support.analysed import analysed

DENIAL = analysed(
    "Paul/PROPN/2/nsubj nie/VERB/0/root qu'/SCONJ/5/mark il/PRON/5/nsubj mente/VERB/2/ccomp",
    {"nie": ("deny.01", {"ARG0": "Paul", "ARG1": "mente"}), "mente": ("lie.08", {"ARG0": "il"})},
    {
        "nie": {"tense": "present"},
        "mente": {"holder": "Paul Vasseur", "polarity": "negative", "tense": "past"},
    },
    {"Paul": "Paul Vasseur", "il": "Paul Vasseur"},
    date="2022-03-01",
)
RETWEET = analysed(
    "RT/X/5/dep @senat/X/5/dep :/PUNCT/5/dep Je/PRON/5/nsubj refuse/VERB/0/root",
    {"refuse": ("refuse.01", {"ARG0": "Je"})},
    {"refuse": {}},
    {"Je": None},
    noise=("RT", "@senat", ":"),
)
UNIONS = analysed(
    "Selon/ADP/2/case eux/PRON/4/obl nous/PRON/4/nsubj mentons/VERB/0/root",
    {"mentons": ("lie.08", {"ARG0": "nous"})},
    {"mentons": {"holder": Holder(start=6, end=9)}},
)


def test_a_reported_denial_has_its_holder_and_leaves_the_older_fields_their_meaning():
    denying, lying = propositions(DENIAL)
    assert (denying.holder, denying.status, denying.polarity) == ("auteur", "asserted", "positive")
    assert (lying.holder, lying.polarity, lying.tense) == ("Paul Vasseur", "negative", "past")
    assert (lying.speaker, lying.quoted, lying.negated) == ("auteur", False, False)
    assert (lying.governor.lemma, lying.governor.holder) == ("nie", "Paul Vasseur")
    assert (lying.author, lying.date, DENIAL.text[lying.start : lying.end]) == (
        "auteur",
        "2022-03-01",
        "mente",
    )
    assert (lying.arguments["ARG0"].entities, denying.arguments["ARG1"].entities) == (("Paul Vasseur",), ())


def test_a_retweet_and_its_je_belong_to_the_one_retweeted():
    [found] = propositions(RETWEET, Attribution(aliases={"Le Sénat": ("@senat",)}))
    assert (found.holder, found.speaker, found.arguments["ARG0"].entity) == ("Le Sénat",) * 3
    assert (found.quoted, found.author) == (True, "auteur")


def test_a_holder_with_no_name_is_the_words_used_and_does_not_own_nous():
    [found] = propositions(UNIONS)
    assert (found.holder, found.speaker, found.quoted, found.arguments["ARG0"].entity) == (
        "eux",
        None,
        True,
        None,
    )


@pytest.mark.parametrize(("pronoun", "joint"), [("celui-ci", 0), ("-t-il", 3), ("‑t‑il", 3)])
def test_a_pronoun_with_a_hyphen_names_no_speaker(pronoun, joint):
    document = analysed(
        f"ajoute/VERB/0/root {pronoun}/PRON/1/nsubj partez/VERB/1/ccomp",
        {"partez": ("leave.11", {})},
        {"partez": {"holder": Holder(start=7 + joint, end=7 + len(pronoun))}},
        feats={"partez": "VerbForm=Fin"},
    )
    [found] = propositions(document)
    assert (found.holder, found.speaker) == (pronoun[joint:], None)


def test_speech_with_no_quotation_marks_is_its_holders():
    document = analysed(
        "Je/PRON/2/nsubj pars/VERB/3/ccomp dit/VERB/0/root Paul/PROPN/3/nsubj",
        {"pars": ("leave.11", {"ARG0": "Je"})},
        {"pars": {"holder": "Paul", "status": "asked"}, "dit": {}},
        {"Je": "Paul"},
        feats={"pars": "VerbForm=Fin"},
    )
    [found] = propositions(document)
    assert (found.speaker, found.quoted, found.question) == ("Paul", True, True)


@pytest.mark.parametrize(
    ("aliases", "speaker"), [({}, "auteur"), ({"Claire Morel": ("Morel",)}, "Claire Morel")]
)
def test_a_hashtag_beside_a_quotation_is_its_speaker_only_if_it_is_known(aliases, speaker):
    document = analysed(
        "«/PUNCT/3/punct Je/PRON/3/nsubj pars/VERB/0/root »/PUNCT/3/punct #Morel/X/3/dep",
        {"pars": ("leave.11", {"ARG0": "Je"})},
        {"pars": {}},
        {"Je": None},
        noise=("#Morel",),
    )
    [found] = propositions(document, Attribution(aliases=aliases))
    assert (found.holder, found.arguments["ARG0"].entity, found.quoted) == (speaker, speaker, True)


@pytest.mark.parametrize(("second", "entities"), [("😀", ("paul",)), ("@zoe", ())])
def test_tu_is_the_one_replied_to_if_there_is_just_one(second, entities):
    document = analysed(
        f"@paul/X/4/dep {second}/X/4/dep tu/PRON/4/nsubj mens/VERB/0/root",
        {"mens": ("lie.08", {"ARG0": "tu"})},
        {"mens": {}},
        noise=("@paul", second),
    )
    assert propositions(document)[0].arguments["ARG0"].entities == entities


@pytest.mark.parametrize(
    ("subject", "entities"),
    [
        ("Paul/PROPN/1/nsubj et/CCONJ/4/cc Zoé/PROPN/2/conj", ("Paul", "Zoé")),
        ("maire/NOUN/1/nsubj ,/PUNCT/4/punct Zoé/PROPN/2/appos", ("Zoé",)),
        ("projet/NOUN/1/nsubj de/ADP/4/case Zoé/PROPN/2/nmod", ()),
        ("ministre/NOUN/1/nsubj Zoé/PROPN/2/nmod", ("Zoé",)),
        ("réforme/NOUN/1/nsubj Zoé/PROPN/2/nmod", ()),
    ],
)
@pytest.mark.parametrize("is_learnt", [True, False])
def test_an_argument_is_its_conjuncts_and_appositions_but_not_a_name_inside_it(subject, entities, is_learnt):
    names = {name: name for name in ("Paul", "Zoé") if name in subject and is_learnt}
    frames = {"ment": ("lie.08", {"ARG0": subject.partition("/")[0]})}
    document = analysed(f"ment/VERB/0/root {subject}", frames, {"ment": {}} if is_learnt else {}, names)
    assert propositions(document)[0].arguments["ARG0"].entities == entities


def test_a_vocative_is_the_actor_of_an_imperative():
    document = analysed(
        "Paul/PROPN/2/vocative démissionne/VERB/0/root",
        {"démissionne": ("resign.01", {})},
        {"démissionne": {"status": "wanted"}},
        {"Paul": "Paul"},
        feats={"démissionne": "Mood=Imp"},
    )
    [found] = propositions(document)
    assert (found.actor_role, found.arguments["ARG0"].entities) == ("ARG0", ("Paul",))


def test_a_noun_has_only_the_holder_of_its_clause_and_an_adjective_has_its_copulas_claim():
    document = analysed(
        "soutien/NOUN/3/nsubj est/AUX/3/cop utile/ADJ/0/root",
        {"soutien": ("support.01", {}), "utile": ("useful.01", {"ARG1": "soutien"})},
        {"est": {"holder": "Paul", "status": "possible", "polarity": "negative"}},
    )
    found = [(each.holder, each.status, each.polarity) for each in propositions(document)]
    assert found == [("Paul", None, "positive"), ("Paul", "possible", "negative")]


@pytest.mark.parametrize(
    ("description", "frames", "negated"),
    [
        ("no/ADV/2/advmod longer/ADV/3/advmod signs/VERB/0/root", {"signs": {}}, [True]),
        (
            "decided/VERB/0/root not/PART/4/advmod to/PART/4/mark sign/VERB/1/xcomp",
            {"decided": {"ARG1": "sign"}, "sign": {"ARGM-NEG": "not"}},
            [False, True],
        ),
        (
            "have/VERB/0/root plans/NOUN/1/obj to/PART/4/mark sign/VERB/2/acl",
            {"have": {"ARG1": "sign"}, "sign": {}},
            [False, False],
        ),
    ],
)
def test_english_negation_and_modality_stay_with_their_own_verb(description, frames, negated):
    finite = dict.fromkeys(("signs", "decided", "have"), "VerbForm=Fin")
    frames = {verb: ("do.02", roles) for verb, roles in frames.items()}
    found = propositions(analysed(description, frames, feats=finite, lang="en"))
    assert [(each.negated, each.modality) for each in found] == [(each, ()) for each in negated]


def test_with_no_claims_nothing_is_guessed():
    document = analysed(
        "Paul/PROPN/2/nsubj ment/VERB/0/root pas/ADV/2/advmod",
        {"ment": ("lie.08", {"ARG0": "Paul", "ARGM-NEG": "pas"})},
    )
    [found] = propositions(document)
    assert (found.holder, found.status, found.tense, found.polarity) == (None, None, None, "negative")
    assert (found.speaker, found.negated, found.arguments["ARG0"].entity) == ("auteur", True, "Paul")


@pytest.mark.parametrize(("heading", "speaker"), [("Paul/PROPN", "Paul"), ("Santé/NOUN", None)])
def test_with_no_claims_a_name_before_a_quotation_is_its_speaker(heading, speaker):
    description = f"{heading}/0/root :/PUNCT/1/punct «/PUNCT/5/punct je/PRON/5/nsubj pars/VERB/1/dep"
    [found] = propositions(analysed(description, {"pars": ("leave.11", {"ARG0": "je"})}))
    assert (found.speaker, found.quoted, found.arguments["ARG0"].entity) == (speaker, True, speaker)


def test_a_heading_that_the_model_passed_over_is_not_made_the_holder():
    document = analysed(
        "Santé/PROPN/0/root :/PUNCT/1/punct «/PUNCT/4/punct partez/VERB/1/dep",
        {"partez": ("leave.11", {})},
        {"partez": {"holder": Holder()}},
        {"Santé": "Santé"},
    )
    assert propositions(document)[0].holder is None


@pytest.mark.parametrize(
    ("roleset", "actor", "target"),
    [
        ("accuse.01", "ARG0", "ARG1"),
        ("promise.01", "ARG0", "ARG2"),
        ("fail.01", "ARG1", "ARG2"),
        ("arrive.01", "ARG1", None),
    ],
)
def test_the_actor_and_the_target_follow_the_function_tags(roleset, actor, target):
    doer, targets = participant_roles(roleset)
    assert (doer, next(iter(targets), None)) == (actor, target)


@pytest.mark.parametrize(
    ("name", "entity"),
    [("#LePen", "Marine Le Pen"), ("M. Le Pen", "Marine Le Pen"), ("Jean-Marie Le Pen", "Jean-Marie Le Pen")],
)
def test_an_alias_covers_its_spellings_but_not_a_namesake(name, entity):
    assert Attribution(aliases={"Marine Le Pen": ("Le Pen",)}).entity(name) == entity


def test_an_author_field_is_found_when_nested_and_refused_when_mistyped():
    document = DENIAL.model_copy(update={"author": None, "meta": {"user": {"Screen_Name": "senat"}}})
    assert Attribution().author(document) == "senat"
    with pytest.raises(UnknownAuthorField, match=r"'Compte'.*date, nom"):
        Attribution(author_field="Compte").check({"date": "", "nom": ""})


@pytest.mark.parametrize("format", ["json", "jsonl", "full", "conllu", "conllup"])
@pytest.mark.parametrize("document", [DENIAL, RETWEET, UNIONS])
def test_claims_and_mentions_survive_every_format_that_reads_back(tmp_path, format, document):
    def claimed(document):
        return [
            (
                each.holder,
                each.status,
                each.polarity,
                each.tense,
                each.meta.get("claims"),
                each.arguments["ARG0"].entities,
            )
            for each in propositions(document)
        ]

    written = FORMATS[format].write([document])
    (file := tmp_path / "saved").write_bytes(
        b"".join(each.encode() if isinstance(each, str) else each for each in written)
    )
    assert [claimed(each) for each in read_labelled(file)] == [claimed(document)]


FORMS = st.sampled_from(sorted(word_set('ne pas que plus sans si doit dit je tu RT @x #y X Le « » " : , ?')))
TAGS = st.sampled_from(["VERB", "AUX", "ADV", "PROPN", "PRON", "ADJ", "NOUN", "PUNCT"])
RELATIONS = st.sampled_from(sorted(word_set("aux cop conj xcomp ccomp nsubj mark acl:relcl appos vocative")))
FEATURES = st.sampled_from(["VerbForm=Fin", "VerbForm=Inf", "Mood=Imp", "PronType=Rel"])


@st.composite
def any_documents(draw):
    size = draw(st.integers(1, 12))
    positions, order = st.integers(0, size - 1), draw(st.permutations(range(size)))
    heads = {at: draw(st.sampled_from(order[:rank])) + 1 if rank else 0 for rank, at in enumerate(order)}
    words, text = [], ""
    for at in range(size):
        form = draw(FORMS)
        drawn = {
            "upos": draw(TAGS),
            "feats": draw(FEATURES),
            "deprel": draw(RELATIONS),
            "norm": form * draw(st.integers(0, 1)),
        }
        words.append(
            Word(
                id=at + 1,
                form=form,
                lemma=form,
                head=heads[at],
                start=len(text),
                end=len(text + form),
                **drawn,
            )
        )
        text += f"{form} "
    frames = []
    for predicate in sorted(draw(st.sets(positions, min_size=1))):
        start, head, last = sorted(draw(st.lists(positions, min_size=3, max_size=3)))
        role = RoleSpan(
            role=draw(st.sampled_from(["ARG0", "ARG1", "ARGM-NEG"])), start=start, end=last + 1, head=head
        )
        evoker = Evoker(predicate=predicate, light_verb=draw(st.none() | positions), roleset="do.02")
        frames.append(locate(SpanFrame(evoker=evoker, arguments=[role]), words, text))
    claims = [
        Claim(word=at + 1, status="asserted", holder=draw(st.none() | st.just(Holder())))
        for at in draw(st.sets(positions))
    ]
    sentence = Sentence(start=0, end=len(text), words=words, frames=frames, claims=claims)
    return Document(
        id="1",
        text=text,
        lang=draw(st.sampled_from(["fr", "en", "hi-en"])),
        method="direct",
        sentences=[sentence],
    )


@given(any_documents())
def test_any_analysis_gives_one_proposition_a_frame_whose_offsets_slice_the_text(document):
    found = propositions(document, Attribution(aliases={"X": ("#y",)}))
    assert [document.text[each.start : each.end] for each in found] == [
        each.predicate.text for each in document.sentences[0].frames
    ]
    for filler in (filler for each in found for filler in each.arguments.values()):
        assert document.text[filler.start : filler.end] == filler.text
        assert filler.entity == next(iter(filler.entities), None)
