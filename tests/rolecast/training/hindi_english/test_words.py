import pytest

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast.training.hindi_english.inflection import verb_forms
from rolecast.training.hindi_english.spellings import Typist
from rolecast.training.hindi_english.word_lists import build_lexicon
from rolecast_core.errors import BadInput
from rolecast_hindi import folder


@pytest.fixture(scope="module")
def lexicon():
    return folder.load_lexicon(folder.SHIPPED)


@pytest.mark.parametrize("line", ["[NOUNS food]", "[NOUN food] chai", "chai / chay", "चाय"])
def test_a_bad_line_of_a_word_list_is_named(tmp_path, lexicon, line):
    path = tmp_path / "hindi.words"
    path.write_text(f"[NOUN thing]\n{line}", "utf-8")
    with pytest.raises(BadInput, match="line 2"):
        build_lexicon(path, path, [], lexicon)


def test_word_lists_build_a_lexicon_with_inflections_variants_and_english_lemmas(tmp_path, lexicon):
    (tmp_path / "hindi").write_text("[VERB act]\nnikal\n[PART negation]\nnahi/nope")
    (tmp_path / "english").write_text("[VERB give]\ngive\n[NOUN thing]\nselfiestick/ssk")
    built = build_lexicon(tmp_path / "hindi", tmp_path / "english", [], lexicon)
    assert [built.readings(each).hindi[0].entry.lemma for each in ("nikla", "nope")] == ["nikalna", "nahi"]
    assert ("give", "VERB", "give") in [entry[1:4] for entry in built.english["gave"]]
    assert built.readings("ssk").english == ("selfiestick",)


def test_verbs_inflect_by_the_shape_of_their_stem():
    assert {("nikla", "perfect"), ("nikalta", "habitual")} <= set(verb_forms("nikal"))
    assert {("khaya", "perfect"), ("khaunga", "future")} <= set(verb_forms("kha"))


def sentence(*words):
    rows = (
        GoldWord(form, "", at, at + 1, None, upos, lang, 0, "dep")
        for at, (form, upos, lang) in enumerate(words)
    )
    return GoldSentence("hi-en", "", tuple(rows))


def test_a_treebank_tweet_is_typed_with_real_spellings_and_its_masks_filled(lexicon):
    donor = sentence(("phone", "NOUN", "en"), ("pay", "VERB", "en"))
    typist = Typist(lexicon, ["nhi", "Nahin", "ghar"], [donor], 1)
    masked = sentence(("p", "NOUN", "en"), ("नहीं", "PART", "hi"))
    typed = {tuple(word.norm for word in typist.retyped(masked, True).words) for _ in range(30)}
    assert typed == {("phone", "nhi"), ("phone", "nahin")}
