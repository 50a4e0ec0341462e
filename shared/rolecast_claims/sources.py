"""Finds, in the words around a quotation, whom it is credited to."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from rolecast_claims.attribution import Attribution
from rolecast_claims.clause import Clause
from rolecast_claims.entities import is_first_person, is_name, named_entity
from rolecast_claims.reading import Reading

_DASHES = ("-", "–", "—", "--")
_BREAKS = (":", "|", "/", ";", "«", "»", '"', *_DASHES)


@dataclass(frozen=True)
class Credit:
    name: str | None
    """None for a pronoun."""
    is_self: bool = False
    """The one who quotes is the one who spoke: "j'ai dit"."""


class Sources:
    """The ways in which one sentence credits words to someone."""

    def __init__(self, reading: Reading, attribution: Attribution) -> None:
        self._reading = reading
        self._attribution = attribution

    def announced(self, span: range) -> Credit | None:
        """By the words before a quotation: "X :", "X à Y :", "X a déclaré", "selon X"."""
        reading = self._reading
        has_colon = bool(span) and reading.spelling(span[-1]) == ":"
        span = span[:-1] if has_colon else span
        breaks = [at for at in span if reading.spelling(at) in _BREAKS]
        lead = range(breaks[-1] + 1, span.stop) if breaks else span
        verbs = [at for at in lead if reading.is_verb(at) and not reading.words[at].form.startswith("#")]
        for verb in reversed(verbs):
            if reading.lemma(verb) in reading.language.speech_verbs and (credit := self._subject(verb)):
                return credit
        if cited := self.cited(span):
            return cited[1]
        if verbs:
            # "X persiste et signe :" announces speech whatever the verb.
            credit = self._subject(verbs[0]) if has_colon else None
            return credit if credit and credit.name else None
        return self._heading(lead, names_only=not has_colon)

    def reported(self, start: int) -> Credit | None:
        """By an aside that starts here: ", a déclaré X", ", X said", "selon X"."""
        reading = self._reading
        phrase = self._phrase(start)
        if cited := self.cited(phrase[:1]):
            return cited[1]
        verb = next((at for at in phrase if reading.is_a(at, "VERB")), None)
        if verb is None or reading.lemma(verb) not in reading.language.speech_verbs:
            return None
        clause = Clause.of(reading, verb)
        first = clause.verbs[0]
        if reading.spelling(first + 1).startswith("-"):
            return self._credit(first + 1, range(first + 1, first + 2))
        if clause.boundary(first) in phrase:
            return None if reading.is_a(phrase[0], "CCONJ", "SCONJ") else self._subject(verb)
        after = max([verb, *clause.trailing(verb)]) + 1
        # An article passes for a clitic.
        after -= reading.is_a(after - 1, "DET")
        return self._speaker(range(after, phrase.stop)) or self._subject(verb)

    def signed(self, start: int) -> Credit | None:
        """By a bare name that starts here. A hashtag there is a topic, unless the alias table lists it."""
        reading, phrase = self._reading, self._phrase(start)
        if not phrase or reading.spelling(phrase.stop) == ":":
            return None
        form = reading.words[phrase[0]].form
        if form.startswith("#") and not self._attribution.lists(form):
            return None
        return self._speaker(phrase, names_only=True)

    def cited(self, span: range) -> tuple[int, Credit] | None:
        """By "selon X", and where that stands. "Selon les cas", within a sentence, names nobody."""
        reading = self._reading
        for at in span:
            if cue := reading.phrase_at(at, reading.language.according_to):
                is_apart = reading.preceding(at) is None or reading.is_punctuation(at - 1)
                if credit := self._speaker(self._phrase(at + len(cue.split())), names_only=not is_apart):
                    return at, credit
        return None

    def _heading(self, lead: range, *, names_only: bool) -> Credit | None:
        reading = self._reading
        pieces = [list(piece) for is_mark, piece in groupby(lead, reading.is_punctuation) if not is_mark]
        for piece in pieces:
            # Noise and hashtags give the topic, when a name follows them.
            while len(piece) > 1 and (not reading.spelling(piece[0]) or self._is_topic(piece[0], piece[1])):
                del piece[0]
            words = range(piece[0], piece[-1] + 1)
            if credit := self._speaker(words, names_only=names_only):
                return credit
        return None

    def _is_topic(self, at: int, following: int) -> bool:
        return self._reading.words[at].form.startswith("#") and is_name(self._reading, following)

    def _speaker(self, phrase: range, *, names_only: bool = False) -> Credit | None:
        """The noun phrase that opens these words, if it can be someone: "Santé :" is a topic."""
        reading = self._reading
        if not phrase:
            return None

        def goes_on(at: int) -> bool:
            is_other = at > phrase[0] and reading.words[at].form[0] == "@" and is_name(reading, at - 1)
            ends = reading.is_verb(at) or reading.spelling(at) in reading.language.addressing
            return not (ends or is_other) and (at == phrase[0] or bool(reading.spelling(at)))

        span = phrase[: len(list(takewhile(goes_on, phrase)))]
        if not span:
            return None
        head = next((at for at in span if not reading.is_a(at, "DET", "ADJ", "NUM")), span[0])
        if entity := named_entity(reading, head, span, self._attribution):
            # A heading is kept as it is written: "Les Verts".
            is_heading = reading.words[span[0]].form.istitle() and reading.text(span).endswith(" " + entity)
            has_article = is_heading and head == span[0] + 1 and is_name(reading, head)
            return Credit(
                reading.text(span) if has_article and not self._attribution.lists(entity) else entity
            )
        if names_only or not reading.is_a(span[0], "DET", "PRON"):
            return None
        return self._credit(head, span)

    def _subject(self, verb: int) -> Credit | None:
        subject = Clause.of(self._reading, verb).subject
        return self._credit(*subject) if subject else None

    def _credit(self, head: int, span: range) -> Credit:
        reading = self._reading
        if reading.is_a(head, "PRON"):
            return Credit(None, is_self=is_first_person(reading, head))
        return Credit(named_entity(reading, head, span, self._attribution) or reading.text(span))

    def _phrase(self, start: int) -> range:
        """From here, past a comma, dash or bracket, to the next punctuation."""
        reading = self._reading
        while reading.spelling(start) in (",", "(", ".", *_DASHES):
            start += 1
        words = takewhile(lambda at: not reading.is_punctuation(at), range(start, len(reading.words)))
        return range(start, start + len(list(words)))
