"""The rules on built sentences, whose trees are of no help."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_core.document import Document, Sentence, Word
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate

FINITE, OTHER = "VerbForm=Fin", "VerbForm=Inf"


def document_of(rows, frames, lang="fr"):
    """A row is a form, a lemma, a tag, features, a head and a relation."""
    words, start = [], 0
    for id_, (form, lemma, upos, feats, head, deprel) in enumerate(rows, start=1):
        columns = {"lemma": lemma, "upos": upos, "feats": feats, "head": head, "deprel": deprel}
        words.append(Word(id=id_, form=form, norm=form, start=start, end=start + len(form), **columns))
        start += len(form) + 1
    text = " ".join(word.form for word in words)
    located = [locate(frame, words, text) for frame in frames]
    sentence = Sentence(start=0, end=len(text), words=words, frames=located)
    return Document(id="1", text=text, lang=lang, method="direct", sentences=[sentence])


def flat(tagged, roles=()):
    """All hang from the first word. "dois/devoir" is finite, "partir+" is not, and * is the predicate."""
    rows = []
    for token in tagged.replace("*", "").split():
        form, _, lemma = token.rstrip("+").partition("/")
        feats = OTHER if token.endswith("+") else FINITE if lemma else "_"
        rows.append((form, lemma or form, "X" if feats == "_" else "VERB", feats, int(bool(rows)), "dep"))
    predicate = next(at for at, token in enumerate(tagged.split()) if token.startswith("*"))
    frame = SpanFrame(evoker=Evoker(predicate=predicate, roleset="do.02"), arguments=roles)
    [proposition] = propositions(document_of(rows, [frame]))
    return proposition


@pytest.mark.parametrize(
    "tagged",
    [
        "je ne *vote/voter pas",
        "je *vote/voter pas",
        "il a/avoir jamais *voté/voter+",
        "personne ne *vote/voter",
        "personne *vote/voter",
        "il *fait/faire rien",
        "je ne peux/pouvoir *voter+",
        "il part/partir sans le *dire+",
        "il part/partir sans qu' on le *sache/savoir",
        "je *crois/croire plus personne",
        "y *a/avoir plus de justice",
        "j' *ai/avoir plus d' argent",
        "je ne *crois/croire pas qu' il vote/voter",
        "je crains/craindre qu' il ne *vote/voter pas",
    ],
)
def test_word_order_alone_finds_a_negation(tagged):
    assert flat(tagged).negated


@pytest.mark.parametrize(
    "tagged",
    [
        "il ne *défend/défendre que les riches",
        "il ne *reste/rester plus que deux jours",
        "il ne *défend/défendre pas que les riches",
        "je crains/craindre qu' il ne *vote/voter",
        "je crains/craindre qu' il ne puisse/pouvoir *voter+",
        "je *veux/vouloir plus de policiers",
        "je ne veux/vouloir pas *voter+",
        "il veut/vouloir rien *changer+",
        "il ne peut/pouvoir pas ne pas *savoir+",
        "il *a/avoir pas mal de soucis",
        "il y *a/avoir plus de chômeurs",
        "y *a/avoir plus de chômeurs qu' avant",
        "y *a/avoir plus de mille morts",
        "on *a/avoir plus de policiers",
        "j' *ai/avoir plus de chances",
    ],
)
def test_word_order_alone_sees_through_a_false_negation(tagged):
    assert not flat(tagged).negated


def test_a_modal_counts_even_when_it_is_not_tagged_as_a_verb():
    assert flat("doit -on *voter+ ?").modality == ("devoir",)
    taxing = flat("il ne faudrait pas *taxer+")
    assert taxing.modality == ("falloir", "conditional")
    assert (taxing.governor.lemma, taxing.governor.negated, taxing.negated) == ("falloir", True, False)


def test_an_endless_chain_of_modals_is_read_only_near_the_verb():
    assert flat("il doit/devoir " + "pouvoir+ " * 2 + "*voter+").modality == ("devoir", "pouvoir")
    assert flat("il doit/devoir " + "pouvoir+ " * 1000 + "*voter+").modality == ("pouvoir",)


def test_a_repeated_modifier_is_kept_and_the_least_sure_label_gives_the_confidence():
    roles = [
        RoleSpan(role="ARGM-TMP", start=at, end=at + 1, head=at, confidence=0.25 + at / 4) for at in (0, 2)
    ]
    found = flat("hier *vote/voter tôt", roles)
    assert {role: filler.text for role, filler in found.arguments.items()} == {
        "ARGM-TMP": "hier",
        "ARGM-TMP-2": "tôt",
    }
    assert found.confidence == 0.25


CUES = 'ne pas que plus sans rien si mais doit faut dit -il je not if can RT @x #y X Le selon « » " : , ? ( -'
FORMS = st.sampled_from(CUES.split())
TAGS = st.sampled_from(["VERB", "AUX", "ADV", "PROPN", "PRON", "DET", "NOUN", "PUNCT"])
RELATIONS = st.sampled_from(["aux", "cop", "conj", "xcomp", "ccomp", "nsubj", "mark", "acl", "advcl", "det"])


@st.composite
def any_documents(draw):
    size = draw(st.integers(1, 12))
    positions = st.integers(0, size - 1)
    order = draw(st.permutations(range(size)))
    heads = {at: draw(st.sampled_from(order[:rank])) + 1 if rank else 0 for rank, at in enumerate(order)}
    rows = [
        (
            form,
            "dire" if form == "dit" else form,
            draw(TAGS),
            draw(st.sampled_from([FINITE, OTHER])),
            heads[at],
            draw(RELATIONS),
        )
        for at, form in enumerate(draw(st.lists(FORMS, min_size=size, max_size=size)))
    ]
    frames = []
    for predicate in sorted(draw(st.sets(positions, min_size=1))):
        start, head, last = sorted(draw(st.lists(positions, min_size=3, max_size=3)))
        role = RoleSpan(role=draw(st.sampled_from(["ARG0", "ARG1"])), start=start, end=last + 1, head=head)
        evoker = Evoker(predicate=predicate, light_verb=draw(st.none() | positions), roleset="do.02")
        frames.append(SpanFrame(evoker=evoker, arguments=[role]))
    return document_of(rows, frames, draw(st.sampled_from(["fr", "en"])))


@given(any_documents())
def test_any_tree_gives_one_proposition_a_frame_whose_offsets_slice_the_text(document):
    found = propositions(document, Attribution(aliases={"X": ("#y",)}))
    assert [each.predicate for each in found] == [
        each.predicate.text for each in document.sentences[0].frames
    ]
    for filler in (filler for each in found for filler in each.arguments.values()):
        assert document.text[filler.start : filler.end] == filler.text
