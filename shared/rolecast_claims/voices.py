"""Who speaks each word of a document, who holds each claim, and who each phrase is."""

import re
from typing import NamedTuple

from rolecast_claims.attribution import Attribution, name_key
from rolecast_claims.clauses import Clauses, span_of
from rolecast_claims.names import is_handle, listed_alias, mentions_by_word, mentions_of, referring_words
from rolecast_claims.quotations import Quotation, addressee, innermost, quotations, retweeted_at, retweets
from rolecast_core.document import Claim, Document, Word
from rolecast_core.languages import LANGUAGES
from rolecast_core.spans import start_of


class Voice(NamedTuple):
    name: str | None
    is_named: bool = True
    """Otherwise `name` is the words used, if any: "les syndicats"."""
    is_quoted: bool = True
    is_pronoun: bool = False


_SOMEONE = Voice(None, is_named=False)
_PERSONAL_HANDLE = re.compile(r"@[A-Z][a-z]*_?[A-Z][a-z]+")
"""As in @ClaireMorel. Most other handles beside a quotation are the station that aired it."""


class Voices:
    def __init__(self, document: Document, attribution: Attribution) -> None:
        self._text, self._attribution = document.text, attribution
        self._cues = LANGUAGES[document.lang].cues
        self.author = attribution.author(document)
        self.sentences = [Clauses(sentence, self._cues) for sentence in document.sentences]
        self.mentions = mentions_of(document, self.sentences)
        self._mentions = {each: mentions_by_word(each, self.mentions) for each in self.sentences}
        words = [word for sentence in document.sentences for word in sentence.words]
        self._pronouns = {start_of(each, document.text) for each in words if each.upos == "PRON"}
        self.retweeted = retweets(words)
        self._addressee = addressee(words, self.retweeted)
        self._quotations = innermost(quotations(words, self.retweeted), words)
        self._sources: dict[Quotation, Voice] = {}

    def holder(self, claim: Claim, word: Word) -> Voice:
        """Of a claim that bears on this word."""
        holder = claim.holder
        if holder and holder.entity:
            return Voice(self._attribution.entity(holder.entity))
        if holder and (holder.text or holder.start is not None):
            said = " ".join((holder.text or self._text[holder.start : holder.end]).split())
            if self._attribution.lists(said) or is_handle(said):
                return Voice(self._attribution.entity(said))
            if said.lower().replace("’", "'") in self._cues.me:
                return self._writer(word.start)
            return Voice(said, is_named=False, is_pronoun=holder.start in self._pronouns)
        quotation = self._quotations.get(word.start)
        if quotation and (tagged := self._tagged(quotation)):
            return tagged
        if holder:
            return self._source(quotation) if quotation else _SOMEONE
        return self._writer(word.start)

    def speaker(self, clauses: Clauses, at: int) -> Voice:
        """Whose words these are. In "X dit que Y", unlike in a quotation, they are all the author's."""
        word, quotation = clauses.words[at], self._quotations.get(clauses.words[at].start)
        if not clauses.sentence.claims:
            return self._source(quotation) if quotation else self._writer(word.start)
        for above in clauses.ancestry(clauses.head(at)):
            if self._quotations.get(clauses.words[above].start) is not quotation:
                break
            at = above
            if clauses.is_direct_speech(at):
                break
        claim = clauses.nearest_claim(at)
        voice = self.holder(claim, word) if claim else _SOMEONE if quotation else self._writer(word.start)
        return voice._replace(is_quoted=True) if quotation else voice

    def entities(self, clauses: Clauses, head: int, span: range) -> list[str]:
        """The named actors that a phrase is."""
        found = (
            next(filter(None, (self._entity(clauses, at, span) for at in words)), None)
            for words in referring_words(clauses, head, span)
        )
        return list(dict.fromkeys(filter(None, found)))

    def tag_beside(self, offset: int) -> str | None:
        """A handle or a hashtag by a quotation. It is the speaker if the corpus knows it for a person."""
        quotation = self._quotations.get(offset)
        beside = quotation.beside if quotation else ()
        return next((word.form[1:] for word in beside if word.form[0] in "@#" and not word.norm), None)

    def _entity(self, clauses: Clauses, at: int, span: range) -> str | None:
        word, mention, cues = clauses.words[at], self._mentions[clauses].get(at), clauses.cues
        pronoun, quotation = clauses.pronoun(at), self._quotations.get(word.start)
        writer = self._writer(word.start)
        if pronoun in cues.me and not quotation and self.speaker(clauses, at) == writer:
            return writer.name
        if mention and mention.entity and not mention.is_author:
            return self._attribution.entity(mention.entity)
        if is_handle(word.form):
            return self._attribution.entity(word.form)
        if mention and mention.is_author:
            return ((quotation and self._tagged(quotation)) or writer).name
        if pronoun in cues.me or pronoun in cues.us:
            voice = self.speaker(clauses, at)
            # With no quotation marks, another's claim may be in the author's words: "selon X, nous mentons".
            is_theirs = (quotation or voice == writer) and not voice.is_pronoun
            return voice.name if is_theirs and (voice.is_named or pronoun in cues.me) else None
        if pronoun in cues.you and self._addressee and not quotation:
            return self._attribution.entity(self._addressee.form)
        if mention and mention.kind == "name":
            return self._attribution.entity(mention.text)
        return listed_alias(clauses, at, span, self._attribution)

    def _writer(self, offset: int) -> Voice:
        account = retweeted_at(self.retweeted, offset)
        return Voice(self._attribution.entity(account)) if account else Voice(self.author, is_quoted=False)

    def _tagged(self, quotation: Quotation) -> Voice | None:
        """By a handle or a hashtag that the models did not read. An unknown one may be a topic or a venue."""
        people = [each.entity or "" for each in self.mentions if each.type == "PER"]
        for word in filter(None, (quotation.heading, *quotation.beside)):
            if word is quotation.heading and is_handle(word.form):
                return Voice(self._attribution.entity(word.form))
            if word.form[0] in "@#" and not word.norm and (key := name_key(word.form)):
                known = [name for name in people if name_key(name).endswith(key)]
                if self._attribution.lists(key) or known or _PERSONAL_HANDLE.fullmatch(word.form):
                    return Voice(self._attribution.entity(known[0] if known else word.form))
        return None

    def _source(self, quotation: Quotation) -> Voice:
        """Where there are no claims: a name before its colon, the one who says it, or a name after it."""
        if quotation not in self._sources:
            self._sources[quotation] = _SOMEONE
            # The model has already weighed a heading, which may be a topic.
            heading = None if any(each.sentence.claims for each in self.sentences) else quotation.heading
            voice = self._tagged(quotation) or self._named_by(heading) or self._sayer(quotation)
            owner = self._writer(quotation.start)._replace(is_quoted=True) if quotation.is_bare else _SOMEONE
            signature = next((each for each in quotation.beside if each.start >= quotation.end), None)
            self._sources[quotation] = voice or self._named_by(signature, last=True) or owner
        return self._sources[quotation]

    def _named_by(self, word: Word | None, *, last: bool = False) -> Voice | None:
        """A name that is no verb's subject, nor a preposition's object, nor a hashtag at the end."""
        if word is None or word.upos == "PRON" or (last and (word.form[0] == "#" or word.deprel == "nsubj")):
            return None
        clauses, at = next(each for each in self.sentences if word in each.words), word.id - 1
        phrase = [at, word.head - 1] if word.deprel.startswith("flat") else [at]
        if any(clauses.children(each, "case") for each in phrase):
            return None
        name = self._entity(clauses, at, range(at, at + 1))
        return Voice(name) if name else None

    def _sayer(self, quotation: Quotation) -> Voice | None:
        for clauses in self.sentences:
            for head, frame in clauses.frames.items():
                said = (each.head.start for each in frame.arguments if each.role == "ARG1")
                says_it = frame.predicate.start not in quotation and any(at in quotation for at in said)
                if says_it and (subject := clauses.subject(head)):
                    at = subject.head.word - 1
                    if names := self.entities(clauses, at, span_of(subject)):
                        return Voice(names[0])
                    is_pronoun = clauses.words[at].upos == "PRON"
                    return _SOMEONE if is_pronoun else Voice(subject.text, is_named=False)
        return None
