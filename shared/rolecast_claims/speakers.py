"""Whose words each word of a document is: the author's, or the source's of a retweet or a quotation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rolecast_claims.attribution import Attribution
from rolecast_claims.reading import Reading
from rolecast_claims.sources import Credit, Sources

_CLOSERS = {"«": "»", "“": "”", '"': '"'}
_LONGEST_SCARE_QUOTE = 2
"""Words. So few, within a sentence, mark a doubt or a title and are not someone's speech."""


@dataclass(frozen=True)
class Voice:
    speaker: str | None
    quoted: bool
    first_person: str | None
    """Who "je" is. In "selon X, je mens", it is not the speaker."""

    @classmethod
    def quoting(cls, speaker: str | None) -> "Voice":
        return cls(speaker, quoted=True, first_person=speaker)


class _Place(NamedTuple):
    reading: Reading
    at: int

    @property
    def form(self) -> str:
        return self.reading.words[self.at].form

    @property
    def is_word(self) -> bool:
        return bool(self.reading.spelling(self.at)) and not self.reading.is_punctuation(self.at)


def voices(readings: Sequence[Reading], author: str | None, attribution: Attribution) -> list[list[Voice]]:
    """For each word of each sentence. A quotation may run over several sentences."""
    places = [_Place(reading, at) for reading in readings for at in range(len(reading.words))]
    closers = _quotations(places)
    spoken = [index for index, place in enumerate(places) if place.is_word] or [0]
    open_voices = [(len(places), Voice(author, quoted=False, first_person=author))]
    heard: list[Voice] = []
    header_end = 0
    for index, place in enumerate(places):
        while open_voices[-1][0] < index:
            open_voices.pop()
        end, voice = open_voices[-1]
        if source := _retweeted(places[index : index + 3]):
            open_voices.append((end, Voice.quoting(attribution.entity(source))))
            header_end = index + (3 if [each.form for each in places[index + 2 : index + 3]] == [":"] else 2)
        elif index in closers:
            quotation = range(index, closers[index] + 1)
            lead = range(max(0, place.at - (index - header_end)), place.at)
            # An account that posts a bare quotation is quoting its owner.
            is_whole = spoken[0] >= index and spoken[-1] in quotation
            if is_whole or not _is_scare_quote(places, quotation):
                credit = _credit(places, quotation, lead, attribution) or Credit(None, is_self=is_whole)
                open_voices.append(
                    (quotation[-1], Voice.quoting(voice.speaker if credit.is_self else credit.name))
                )
        heard.append(open_voices[-1][1])
    by_word = iter(heard)
    return [
        _with_citation(reading, [next(by_word) for _ in reading.words], attribution) for reading in readings
    ]


def _retweeted(places: Sequence[_Place]) -> str | None:
    """The handle in "RT @x"."""
    opener, handle, colon = [*(place.form for place in places), "", ""][:3]
    is_header = opener in ("RT", "MT") or (opener.lower() == "rt" and colon == ":")
    return handle if is_header and handle.startswith("@") and len(handle) > 1 else None


def _quotations(places: Sequence[_Place]) -> dict[int, int]:
    """Where each quotation closes, by where it opens. One that is never closed runs to the end."""
    closers: dict[int, int] = {}
    opened: list[tuple[int, str]] = []
    for index, (reading, at) in enumerate(places):
        form = reading.words[at].form
        mark = form if form in "“”" else reading.spelling(at)
        closes = opened and (mark == opened[-1][1] or (mark == "”" and opened[-1][1] == '"'))
        if closes and not (mark == '"' and _leans_right(places, index)):
            closers[opened.pop()[0]] = index
        elif mark in _CLOSERS and (mark != '"' or not _leans_left(places, index)):
            opened.append((index, _CLOSERS[mark]))
    return closers | {index: len(places) - 1 for index, _ in opened}


def _touch(places: Sequence[_Place], index: int) -> bool:
    """Whether nothing stands between this word and the next."""
    if not 0 <= index < len(places) - 1:
        return False
    left, right = (place.reading.words[place.at] for place in places[index : index + 2])
    return left.end == right.start


def _leans_right(places: Sequence[_Place], index: int) -> bool:
    return _touch(places, index) and places[index + 1].is_word and not _touch(places, index - 1)


def _leans_left(places: Sequence[_Place], index: int) -> bool:
    return _touch(places, index - 1) and places[index - 1].form != ":" and not _touch(places, index)


def _is_scare_quote(places: Sequence[_Place], quotation: range) -> bool:
    (first, opener), (last, closer) = places[quotation[0]], places[quotation[-1]]
    is_set_off = (
        first.preceding(opener) is None
        or first.spelling(opener - 1) == ":"
        or last.spelling(closer + 1) == ","
    )
    return len(quotation) - 2 <= _LONGEST_SCARE_QUOTE and not is_set_off


def _credit(
    places: Sequence[_Place], quotation: range, lead: range, attribution: Attribution
) -> Credit | None:
    reading, opener = places[quotation[0]]
    sources = Sources(reading, attribution)
    # “@x: …” is how a tweet used to be quoted.
    if reading.spelling(opener + 2) == ":" and reading.words[opener + 1].form.startswith("@"):
        return Credit(attribution.entity(reading.words[opener + 1].form))
    reported = signed = None
    if quotation.stop < len(places):
        following, start = places[quotation.stop]
        after = Sources(following, attribution)
        reported, signed = after.reported(start), after.signed(start)
    announced = sources.announced(lead)
    is_topic = bool(lead) and reading.words[max(lead[-1] - 1, 0)].form.startswith("#")
    commas = (at for at in range(opener, len(reading.words))[: len(quotation)] if reading.spelling(at) == ",")
    asides = (sources.reported(at) for at in commas if reading.is_finite(at + 1))
    credits = (reported, signed, announced) if is_topic else (announced, reported, signed)
    return next(filter(None, credits), None) or next(filter(None, asides), None)


def _with_citation(reading: Reading, heard: list[Voice], attribution: Attribution) -> list[Voice]:
    cited = Sources(reading, attribution).cited(range(len(reading.words)))
    if cited is None or cited[1].is_self:
        return heard
    citing = heard[cited[0]]
    return [
        replace(citing, speaker=cited[1].name, quoted=True) if voice is citing else voice for voice in heard
    ]
