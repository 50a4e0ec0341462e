"""Makes one actor of a name's spellings, surname, handle and hashtag, wherever the corpus leaves no doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rolecast_claims.attribution import Attribution, name_key

Reason = Literal["spelling", "surname", "handle", "alias table", "merged by hand", "split by hand"]

_RARE = 50
"""A namesake who is met this many times less often than another leaves no doubt about a bare surname."""
_ACCOUNT_SUFFIX = re.compile(r"(?<=...)(?:officiel(?:le)?|official|off|fr)$")
_ARTICLE = re.compile(r"^l(?:es|e|a)(?=...)")
_PARTY_PREFIX = re.compile(r"^[A-Z]{2,4}_(?=[A-Z][a-z]{3})")
_FEWEST_HANDLES = 3
"""Mentions. Fewer do not show that a handle's last word is the surname met elsewhere."""
_BETWEEN_WORDS = re.compile(r"_|(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-ZÀ-Þ])(?=[A-ZÀ-Þ][a-zà-ÿ])")


class Spelling(NamedTuple):
    name: str
    actor: str
    reason: Reason
    mentions: int
    is_person: bool


@dataclass
class _Name:
    """The spellings that differ only by case, accents and punctuation."""

    spellings: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)

    @property
    def type(self) -> str | None:
        return max(sorted(self.types), key=self.types.__getitem__, default=None)

    @property
    def written(self) -> str:
        counts = self.spellings
        return max(sorted(counts), key=lambda each: (" " in each, each.istitle(), counts[each]))


def merge_names(
    met: Iterable[tuple[str, str | None, int]], attribution: Attribution, chosen: Mapping[str, str]
) -> list[Spelling]:
    """`met` has each name with a type and a count. `chosen` has a person's own decisions, by name."""
    names: defaultdict[str, _Name] = defaultdict(_Name)
    for name, kind, count in met:
        # A name with no letter is nobody else's spelling.
        entry = names[name_key(name) or name]
        entry.spellings[name] += count
        entry.types.update({kind: count} if kind else {})
    counts = {key: each.spellings.total() for key, each in names.items()}
    # An author is mostly met under a handle, which weighs for the full name against its rivals.
    for key, (owner, reason) in _links(names, counts).items():
        counts[owner] += names[key].spellings.total() * (reason == "handle")
    links = _links(names, counts)
    decided = {name_key(name) or name: actor for name, actor in chosen.items()}

    def actor_of(key: str, seen: frozenset[str] = frozenset()) -> tuple[str, Reason]:
        actor = names[key].written if key in names else key
        reason: Reason = "spelling"
        if key in decided:
            actor = decided[key]
            reason = "split by hand" if name_key(actor) == key else "merged by hand"
        elif attribution.lists(listed := attribution.entity(actor)):
            actor, reason = listed, "alias table"
        elif key in links:
            actor, reason = names[links[key][0]].written, links[key][1]
        following = name_key(actor) or actor
        is_final = following in (key, *seen) or not (following in names or following in decided)
        return actor if is_final else actor_of(following, seen | {key})[0], reason

    actors = {key: actor_of(key) for key in names}
    people = {actors[key][0] for key, entry in names.items() if entry.type == "PER"}
    return [
        Spelling(name, *actors[key], count, actors[key][0] in people)
        for key, entry in names.items()
        for name, count in entry.spellings.items()
    ]


def _links(names: Mapping[str, _Name], counts: Mapping[str, int]) -> dict[str, tuple[str, Reason]]:
    """From each short name to the one full name that it can stand for."""
    people = {key: each.written for key, each in names.items() if each.type in ("PER", None)}
    full = {key: name.split() for key, name in people.items() if " " in name}
    plain = {key for key, each in names.items() if _is_plain(each.written)}
    taken = {short for words in full.values() for short, _ in _short_names(words, plain)}
    # "@EmmanuelMacron" is a full name too, unless it is the handle of one.
    full |= {
        key: words
        for key, name in people.items()
        if key not in full and _ACCOUNT_SUFFIX.sub("", key) not in taken
        if names[key].type and counts[key] >= _FEWEST_HANDLES
        if len(words := [each for each in _BETWEEN_WORDS.split(name) if each]) > 1
    }
    owners: defaultdict[str, dict[str, Reason]] = defaultdict(dict)
    for key in sorted(full, key=lambda key: (len(key), counts[key], key), reverse=True):
        # "Le Pen" and "E. Macron" are short names themselves. With no type, "Air France" has no surname.
        for short, reason in () if key in owners else _short_names(full[key], plain):
            if short != key and (names[key].type or reason == "handle"):
                owners[short][key] = reason
    links = {}
    for key, name in names.items():
        # An account may add a party or a word to its owner's name: UPR_Asselineau, MLP_officiel.
        bare = _ACCOUNT_SUFFIX.sub("", name_key(_PARTY_PREFIX.sub("", name.written)))
        # An organisation's name is found without the article that its handle has. Lenovo has none.
        is_whole = key in plain and bare == key and (name.type == "LOC" or " " not in name.written)
        has_article = name.type != "PER" and not is_whole
        if has_article and (body := _ARTICLE.sub("", bare)) in names and names[body].type == "ORG":
            bare = body
        candidates: Mapping[str, Reason] = owners.get(key) or dict.fromkeys(
            owners.get(bare) or [bare] * (bare != key and bare in names), "handle"
        )
        if candidates:
            *rivals, likeliest = sorted(candidates, key=lambda each: (counts[each], each))
            # One mention of Brigitte Macron does not make her the Macron of a thousand others.
            fits = key in people and name.types.total() <= _RARE * counts[likeliest]
            is_clear = all(counts[likeliest] >= _RARE * counts[each] for each in rivals)
            if is_clear and (fits or candidates[likeliest] == "handle"):
                links[key] = likeliest, candidates[likeliest]
    return links


def _is_plain(name: str) -> bool:
    """Written as names are, unlike "@LeaRoy" and "Ch. Taubira"."""
    return "." not in name if " " in name else name.istitle() and name.isalpha()


def _short_names(words: list[str], plain: set[str]) -> Iterator[tuple[str, Reason]]:
    """Of Jean-Luc Mélenchon: Mélenchon, JLMelenchon, MelenchonJeanLuc and JLM."""

    def initials(some: list[str]) -> str:
        return "".join(name_key(part)[:1] for word in some for part in word.split("-"))

    for cut in range(1, len(words)):
        given, surname = words[:cut], name_key("".join(words[cut:]))
        if words[cut - 1].lower() not in ("le", "la") and len(surname) > 2:
            yield surname, "surname"
            first = name_key("".join(given))
            # Léa Roy is not short for Léandre Roy, nor Berlin for Bernard Lin.
            clipped = {first[:2] + surname, first[:3] + surname} - plain
            yield from ((each, "handle") for each in (initials(given) + surname, surname + first, *clipped))
    if len(letters := initials(words)) > 2:
        yield letters, "surname"
