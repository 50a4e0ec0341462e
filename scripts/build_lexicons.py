"""Builds the parser's inflection lexicons. services/parser/rolecast_parser/lexicons/README.md says how."""

import gzip
import json
import lzma
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from os.path import commonprefix
from pathlib import Path

import typer

from rolecast_core.word_sets import unaccented

Inflection = tuple[str, str, str, str]
"""Form, lemma, word class and features."""
Lexeme = tuple[list[Inflection], str]
"""With its valency."""

CLASSES = {
    "nom": "NOUN",
    "adj": "ADJ",
    "adv": "ADV",
    "negadv": "ADV",
    "npr": "PROPN",
    "prn": "PROPN",
    "patr": "PROPN",
}
TENSES = {
    "ipre": ("Ind", "Pres"), "iimp": ("Ind", "Imp"), "ipsi": ("Ind", "Past"), "ifut": ("Ind", "Fut"),
    "cond": ("Cnd", "Pres"), "spre": ("Sub", "Pres"), "simp": ("Sub", "Imp"), "impe": ("Imp", "Pres"),
}  # fmt: skip
AGREEMENT = {"mas": "Gender=Masc", "fem": "Gender=Fem", "sg": "Number=Sing", "pl": "Number=Plur"}
PERSONS = {
    f"{person}{short}": f"Number={number}|Person={person}"
    for person in "123"
    for short, number in (("sg", "Sing"), ("pl", "Plur"))
}
ENGLISH_ENDINGS = {
    "NOUN": [("", "s"), ("(?<=[sxzho])", "es"), ("(?<![aeou])y", "ies"), ("man", "men")],
    "VERB": [("", "s"), ("(?<=[sxzho])", "es"), ("(?<![aeou])y", "ies"), ("e?", "ed"),
             ("(?<![eo])e?", "ing"), ("(?<=[eo])", "ing")],
    "ADJ": [("e?", "er"), ("e?", "est")],
    "ADV": [],
}  # fmt: skip


def hunspell_words(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each word, with its affix flags and its tags."""
    for line in (folder / "fr.dic").read_text("utf-8").splitlines()[1:]:
        entry, *tags = line.split()
        word, _, flags = entry.partition("/")
        if word[0].isalpha() and "po:err" not in tags:
            yield word, re.findall("..", flags), tags


def french(comprehensive: Path, classical: Path) -> Iterator[Lexeme]:
    suffixes = defaultdict(list)
    for line in (comprehensive / "fr.aff").read_text("utf-8").splitlines():
        if line.startswith("SFX") and len(fields := line.split()) > 4:
            strip, add = (each.partition("/")[0].replace("0", "") for each in fields[2:4])
            suffixes[fields[1]].append((re.compile(f"(?:{fields[4]})$"), strip, add, fields[5:]))
    # A 1990 spelling takes the lemma of the traditional one.
    traditional = {(word, tags[0][:4]) for word, _, tags in hunspell_words(classical) if tags}
    respelt = {(unaccented(word).replace("-", ""), kind): word for word, kind in sorted(traditional)}
    for word, flags, tags in hunspell_words(comprehensive):
        lemma, kind = next((tag[3:] for tag in tags if tag.startswith("st:")), word), "".join(tags)[:4]
        if (lemma, kind) not in traditional:
            lemma = respelt.get((unaccented(lemma).replace("-", ""), kind), lemma)
        forms = [] if "()" in flags else [(word, tags)]
        for condition, strip, add, more in (rule for flag in flags for rule in suffixes[flag]):
            if word.endswith(strip) and condition.search(word):
                forms.append((word.removesuffix(strip) + add, tags + more))
        if verb := next((tag for tag in tags if re.match(r"po:v\d", tag)), None):
            intransitive = verb[6] != "_" or verb[8] != "_"
            yield list(conjugated(lemma, forms)), "i" * intransitive + "t" * (verb[7] != "_")
        else:
            classes = sorted({CLASSES.get(tag[3:], "X") for tag in tags if tag.startswith("po:")})
            # As in the treebanks, a feminine noun is its own lemma.
            feminine = {form: form.removesuffix("s") for form, its in forms if "is:fem" in its[len(tags) :]}
            yield (
                [
                    (form, feminine.get(form, lemma) if upos == "NOUN" else lemma, upos, agreement(its))
                    for form, its in forms
                    for upos in classes
                ],
                "",
            )


def agreement(tags: list[str]) -> str:
    return "|".join(feature for tag, feature in AGREEMENT.items() if f"is:{tag}" in tags)


def conjugated(lemma: str, forms: list[tuple[str, list[str]]]) -> Iterator[Inflection]:
    participles = [form for form, tags in forms if "po:ppas" in tags and "is:fem" not in tags]
    for form, tags in forms:
        names = [tag[3:].rstrip("!") for tag in tags]
        if "ppas" in names:
            yield form, lemma, "VERB", f"{agreement(tags)}|Tense=Past|VerbForm=Part".lstrip("|")
            yield form, min(participles or [form], key=len), "ADJ", agreement(tags)
        if "ppre" in names:
            yield form, lemma, "VERB", "Tense=Pres|VerbForm=Part"
        if "infi" in names:
            yield form, lemma, "VERB", "VerbForm=Inf"
        for tense, person in product(names, names):
            if tense in TENSES and person in PERSONS:
                mood, time = TENSES[tense]
                yield form, lemma, "VERB", f"Mood={mood}|{PERSONS[person]}|Tense={time}|VerbForm=Fin"


def english(wordnet: Path) -> Iterator[Lexeme]:
    for upos, endings in ENGLISH_ENDINGS.items():
        irregular = defaultdict(list)
        for form, *lemmas in map(str.split, (wordnet / f"{upos.lower()}.exc").read_text().splitlines()):
            for lemma in lemmas:
                irregular[lemma].append(form)
        for lemma in re.findall(r"(?m)^[a-z][a-z-]*(?= )", (wordnet / f"index.{upos.lower()}").read_text()):
            forms = [lemma[: at.start()] + add for end, add in endings if (at := re.search(end + "$", lemma))]
            yield [(form, lemma, upos, "") for form in (lemma, *irregular[lemma], *forms)], ""


def packed(lexemes: list[Lexeme], counts: Counter[str]) -> bytes:
    """A form's count is shared among its lexemes, in proportion to what their other forms gathered."""
    forms = [{form for form, *_ in inflections} for inflections, _ in lexemes]
    weights = [1.0] * len(lexemes)
    for _ in range(8):
        totals: dict[str, float] = defaultdict(float)
        for weight, its_forms in zip(weights, forms, strict=True):
            for form in its_forms:
                totals[form] += weight
        weights = [
            1 + sum(counts[form] * weight / totals[form] for form in its_forms if form in counts)
            for weight, its_forms in zip(weights, forms, strict=True)
        ]
    tables: dict[str, int] = {}
    stems = defaultdict(list)
    for (inflections, valency), weight in zip(lexemes, weights, strict=True):
        stem = commonprefix([word for inflection in inflections for word in inflection[:2]])  # noqa: RUF071
        rows = {
            ":".join((form[len(stem) :], lemma[len(stem) :], *rest)) for form, lemma, *rest in inflections
        }
        table = tables.setdefault(";".join(sorted(rows)), len(tables))
        key = unaccented(stem)
        stems[key].append(f"{stem * (stem != key)}:{table}:{round(math.log(weight))}:{valency}")
    keys = sorted(stems)
    columns = {"keys": keys, "stems": [";".join(stems[key]) for key in keys], "tables": list(tables)}
    content = {"version": 1} | {name: "\n".join(lines) for name, lines in columns.items()}
    return gzip.compress(json.dumps(content, ensure_ascii=False).encode(), mtime=0)


def main(comprehensive: Path, classical: Path, wordnet: Path, parallel: list[Path]) -> None:
    counts: list[Counter[str]] = [Counter(), Counter()]
    for path in parallel:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                for count, side in zip(counts, line.split("\t"), strict=False):
                    count.update(re.findall(r"\w+", side[:1].lower() + side[1:]))
    folder = Path(__file__).parents[1] / "services/parser/rolecast_parser/lexicons"
    sources = {"fr": french(comprehensive, classical), "en": english(wordnet)}
    for (lang, lexemes), count in zip(sources.items(), counts, strict=True):
        (folder / f"{lang}.json.gz").write_bytes(packed([each for each in lexemes if each[0]], count))


if __name__ == "__main__":
    typer.run(main)
