import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_parser.cleaning import clean
from rolecast_parser.flags import flags_of
from rolecast_parser.sentences import LONGEST_SENTENCE, split_sentences
from rolecast_parser.tokens import tokenize

FRAGMENTS = [
    *"l'’-.…#@&;:\"« \n\u200b\u0301😡",
    "qu",
    "il",
    "j",
    "Le",
    "http://",
    "amp",
    "RT",
    "10",
    "n't",
    "¹",
    "B.",
    "(e)",
    "𝐚",
]
texts = st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join)


def sentences(text, lang="fr"):
    tokens = tokenize(text, lang)
    ranges = split_sentences(text, tokens, clean(tokens, lang), lang)
    return [text[tokens[each[0]].start : tokens[each[-1]].end] for each in ranges]


def nfkc(text):
    return unicodedata.normalize("NFKC", text)


def visible(text):
    return [each for each in text if unicodedata.category(each)[0] in "LNPS"]


@given(texts, st.sampled_from(["fr", "en"]))
def test_tokens_slice_the_text_in_order_and_lose_nothing(text, lang):
    tokens = tokenize(text, lang)

    slices = [text[token.start : token.end] for token in tokens]
    assert all(
        each and (nfkc(each) == nfkc(token.form) or "&" in each)
        for each, token in zip(slices, tokens, strict=True)
    )
    assert all(one.end <= other.start for one, other in pairwise(tokens))
    assert visible("".join(sentences(text, lang))) == visible("".join(slices)) == visible(text)


@pytest.mark.parametrize(
    ("text", "lang", "forms"),
    [
        ("Peut-être a-t-il menti", "fr", ["Peut-être", "a", "-t-il", "menti"]),
        ("Donne-le-moi aujourd’hui", "fr", ["Donne", "-le", "-moi", "aujourd’hui"]),
        ("L&#39;&Eacute;tat &amp;amp; J´aime", "fr", ["L'", "État", "&", "J´", "aime"]),
        (
            "l'O.N.U. voit 2,5M€ à l'art. 49",
            "fr",
            ["l'", "O.N.U.", "voit", "2,5", "M", "€", "à", "l'", "art.", "49"],
        ),
        ("qu'un rendez-vous", "fr", ["qu'", "un", "rendez-vous"]),
        ("jvois Jean, quil dit", "fr", ["j", "vois", "Jean", ",", "qu", "il", "dit"]),
        ("10 000,50 € pour M. X", "fr", ["10 000,50", "€", "pour", "M.", "X"]),
        ("(https://example.org/a).", "fr", ["(", "https://example.org/a", ")", "."]),
        (
            "It's well-known, don't re-read",
            "en",
            ["It", "'s", "well", "-", "known", ",", "do", "n't", "re-read"],
        ),
    ],
)
def test_tokens_follow_the_treebanks(text, lang, forms):
    assert [token.form for token in tokenize(text, lang)] == forms


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("@compte_a @compte_b Tu mens #honte", "Tu mens honte"),
        ("@compte_a ment. #honte #colère", "Compte A ment ."),
        ("Je vote pour #LaPaix #vote", "Je vote pour La Paix"),
        ("@compte nous ment", "Compte nous ment"),
        ("@compte franchement tu mens", "franchement tu mens"),
        ("Je soutiens vraiment @compte", "Je soutiens vraiment Compte"),
        (
            "Lyon vs Paris : 30 mm et 2 °C en vitamine D avant",
            "Lyon vs Paris : 30 mm et 2 ° C en vitamine D avant",
        ),
        ("Tou.te.s les élu(e)s et acteur·rice·s, dis-le", "Tous les élus et acteurs , dis -le"),
        ("Le porte-\nparole l'a exa-\nminé, dit-\nil", "Le porte-parole l' a examiné , dit -il"),
        ("un gouver- nement pré- et postcolonial", "un gouvernement pré - et postcolonial"),
        ("𝗹'𝗲́𝗰𝗼𝗹𝗲 ﬁnance² 20 m² [3]", "l' école finance 20 m²"),
        ("les ecoles ont vote", "les écoles ont vote"),
        ("LA SNCF NOUS MENT", "La SNCF nous ment"),
        ("c trooop bien pk tu pars", "c'est trop bien pourquoi tu pars"),
    ],
)
def test_the_models_read_words_without_noise(text, read):
    assert " ".join(filter(None, clean(tokenize(text, "fr"), "fr"))) == read


@pytest.mark.parametrize(
    "parts",
    [
        ["M. Durand parle.", "Il ment !"],
        ["« Quoi ? » dit-il.", "Rien."],
        ['"Je pars." #débat', "Il reste 😡", "On verra"],
        ["Le plan d'E. Durand plaît, etc. et il part le 3 janv. 2017.", "Il prend un vol.", "Elle reste."],
        ["Tu viens ? demande Paul.", "Le projet que défend\nMarie échoue."],
        ["Voir l'art. R. 421-1, al. 3, et C. trav., chap. IV.", "Le juge tranche."],
        ["Il siège à l'O.N.U.", "Elle reste à Paris."],
        ["J. Le Goff et J.-M. Le Pen écrivent sur X.", "Paul répond."],
        ["Il vend des pommes, des poires, etc.", "Les clients affluent."],
        ["Il prend le RER B.", "Personne ne monte.12", "Le train part (enfin ! Bravo.) à midi."],
        ["La loi[2] Travail passe.(3)", "Elle déplaît."],
        ["Il hésite... et il part."],
    ],
)
def test_sentences_end_where_a_reader_would_stop(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "lines",
    [
        ["Nos mesures :", "• baisser les taxes", "• ouvrir des écoles"],
        ["a) Le conseil vote", "b) le maire signe"],
        ["Notre plan", "👉 plus de trains", "👉 moins de camions"],
        ["Les élus de la région ont longuement écouté hier soir le président\nPaul Morel et ses adjoints."],
        ["Budget en baisse", "Paul Morel l'a annoncé hier soir devant les élus de la région."],
    ],
)
def test_lines_are_sentences_unless_they_were_wrapped(lines):
    assert sentences("\n".join(lines)) == lines


def test_endless_hyphenation_makes_no_endless_word():
    assert max(len(token.form) for token in tokenize("ab-\n" * 2000, "fr")) < 50


def test_a_very_long_sentence_is_cut_at_its_clauses():
    parts = sentences("le maire de la ville parle, " * 100)

    assert all(part.endswith("parle,") and len(tokenize(part, "fr")) <= LONGEST_SENTENCE for part in parts)
    assert sum(part.count("parle") for part in parts) == 100


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Nous refusons cette loi et nous dem… https://example.org/x", ("truncated",)),
        ("RT @compte: Nous refusons cette loi https://exa…", ("truncated",)),
        ("Je ne sais pas…", ()),
        ("The government is lying to us about the reform.", ("other-language",)),
        ("THE GOVERNMENT IS LYING TO US ABOUT THE REFORM", ("other-language",)),
        ("El gobierno nos miente sobre la reforma.", ("other-language",)),
        ("Правительство нам лжёт о реформе.", ("other-language",)),
        ("ptn jcomprends pas pk il ment mdr", ()),
        ("Il adore House of Cards et Game of Thrones.", ()),
    ],
)
def test_cut_off_and_foreign_texts_are_flagged(text, flags):
    tokens = tokenize(text, "fr")

    assert flags_of(tokens, clean(tokens, "fr"), "fr") == flags
