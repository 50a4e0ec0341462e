"""Which person or body a phrase names."""

from itertools import takewhile

from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.reading import Reading

_LONGEST_ALIAS = 10
"""Words."""


def is_first_person(reading: Reading, at: int) -> bool:
    # Chat spelling such as "chui" holds the pronoun and its verb.
    word = reading.spelling(at).lstrip("-").partition(" ")[0]
    return word in reading.language.first_person and not reading.is_a(at, "PROPN", "NOUN")


def named_entity(reading: Reading, head: int, span: range, attribution: Attribution) -> str | None:
    """The phrase must be the name: "le président Macron" names him, and "le projet de Macron" does not."""
    if reading.is_a(head, "PRON") or reading.is_verb(head):
        return None
    name = _name(reading, head, span)
    listed = _listed(reading, name or range(head, head + 1), span, attribution)
    if listed or not name:
        return listed
    return _by_surname(reading, name, attribution) or reading.text(name).replace("#", "").lstrip("@")


def is_name(reading: Reading, at: int) -> bool:
    word = reading.words[at]
    is_handle = word.form.startswith("@") and len(word.form) > 1
    is_acronym = word.upos == "NOUN" and word.norm.isupper()
    is_title = reading.spelling(at) in reading.language.titles
    return (word.upos == "PROPN" or is_handle or is_acronym) and not is_title


def _name(reading: Reading, head: int, span: range) -> range:
    """The proper name at a phrase's head, or the one that follows a title."""
    start = head
    if not is_name(reading, head):
        after = takewhile(lambda at: not reading.is_a(at, "ADP", "CCONJ", "PRON"), range(head + 1, span.stop))
        titled = (at for at in after if is_name(reading, at))
        start = next((at for at in titled if at == head + 1 or reading.tree.parent(at) == head), -1)
        if start < 0:
            return range(0)
    end = start + 1
    while end < span.stop and _continues_name(reading, end):
        end += 1
    while start > span.start and is_name(reading, start - 1) and _continues_name(reading, start):
        start -= 1
    return range(start - (start > span.start and _is_name_particle(reading, start - 1)), end)


def _is_name_particle(reading: Reading, at: int) -> bool:
    """The article of "Le Pen" is part of the name, unlike that of "la France"."""
    is_particle = reading.spelling(at) in reading.language.name_particles and reading.words[at].form.istitle()
    return is_particle and reading.is_a(at + 1, "PROPN") and reading.words[at + 1].form.istitle()


def _continues_name(reading: Reading, at: int) -> bool:
    """A handle is a whole name, and a hashtag can only end one."""
    word, before = reading.words[at], reading.words[at - 1]
    if word.form[0] == "@" or before.form[0] in "@#":
        return False
    return bool(word.norm) and (is_name(reading, at) or _is_name_particle(reading, at))


def _listed(reading: Reading, core: range, span: range, attribution: Attribution) -> str | None:
    """The longest alias that holds these words."""
    if not attribution.entities:
        return None
    candidates = [
        range(start, end)
        for start in range(max(span.start, core.stop - _LONGEST_ALIAS), core.start + 1)
        for end in range(core.stop, min(span.stop, start + _LONGEST_ALIAS) + 1)
    ]
    keys = (name_key(reading.text(words)) for words in sorted(candidates, key=len, reverse=True))
    return next((attribution.entities[key] for key in keys if key in attribution.entities), None)


def _by_surname(reading: Reading, name: range, attribution: Attribution) -> str | None:
    """A first name or an initial may come before an alias, unless the entity has another first name."""
    for cut in name[1:]:
        first_name = name_key(reading.text(range(name.start, cut)))
        surname = name_key(reading.text(range(cut, name.stop)))
        if entity := attribution.entities.get(surname):
            known = name_key(entity).removesuffix(surname)
            if not known or known == name_key(entity) or known.startswith(first_name):
                return entity
    return None
