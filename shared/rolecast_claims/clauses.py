"""A sentence's clauses: the claim, the governor, the negation and the modals of each."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from rolecast_core.document import Argument, Claim, Frame, Sentence
from rolecast_core.languages.description import Cues
from rolecast_core.rolesets import NUMBERED_ROLES, base_role
from rolecast_core.tree import Tree

_DEEPEST = 32
"""No real sentence nests further, and an endless chain would be walked once for each of its verbs."""


def verb_of(frame: Frame) -> int:
    return (frame.light_verb or frame.predicate).word - 1


def span_of(argument: Argument) -> range:
    return range(argument.words[0] - 1, argument.words[1])


class Clauses(Tree):
    """Words go by their positions from 0, and a clause by the word that its dependents hang from."""

    def __init__(self, sentence: Sentence, cues: Cues) -> None:
        super().__init__(sentence.words)
        self.sentence, self.cues = sentence, cues
        self.spellings = [word.norm.lower() for word in sentence.words]
        self.frames = {self.head(verb_of(frame)): frame for frame in sentence.frames}
        self._claims = {self.head(claim.word - 1): claim for claim in sentence.claims if claim.status is None}
        self._claims |= {self.head(claim.word - 1): claim for claim in sentence.claims if claim.status}
        self._groups: dict[int, list[int]] = {}

    def head(self, verb: int) -> int:
        """A copula's clause hangs from its complement, and an auxiliary's from the main verb."""
        word = self.words[verb]
        serves = word.deprel == "cop" or (word.deprel.startswith("aux") and word.deprel != "aux:caus")
        return word.head - 1 if serves and word.head else verb

    def ancestry(self, at: int) -> Iterator[int]:
        """The word, then those above it."""
        for _ in range(_DEEPEST):
            yield at
            if (at := self.words[at].head - 1) < 0:
                return

    def own_claim(self, frame: Frame) -> Claim | None:
        """A noun or an adjective has none, unless it is under a copula or a light verb."""
        verb = verb_of(frame)
        if self.words[verb].upos == "ADP" and (noun := self.parent(verb)) is not None:
            # In "je suis contre la loi", the copula hangs from the noun, or else the noun from it.
            if self.children(noun, "cop"):
                return self._claims.get(noun)
            above = self.parent(noun)
            return self._claims.get(above) if above is not None and self.words[above].upos == "AUX" else None
        claim = self._claims.get(self.head(verb))
        is_verbal = self.is_verb(verb) or (self.words[verb].upos == "ADJ" and self.children(verb, "cop"))
        return claim if claim and (is_verbal or (claim.status and claim.word == verb + 1)) else None

    def nearest_claim(self, at: int) -> Claim | None:
        return next((self._claims[each] for each in self.ancestry(at) if each in self._claims), None)

    def group(self, head: int) -> list[int]:
        """The clause and the modals above it, from the bottom: in "n'aurait pas dû partir", partir and dû."""
        if head not in self._groups:
            group = self._groups[head] = [head]
            for at, parent in pairwise(self.ancestry(head)):
                is_lent = self.relation(at) == "xcomp" or self._is_bare_conjunct(at)
                if is_lent and self.words[parent].lemma in self.cues.auxiliaries:
                    group.append(parent)
                elif not self._is_bare_conjunct(at):
                    break
        return self._groups[head]

    def governor(self, head: int) -> int | None:
        """Only a complement has one: no attitude reaches into a relative or an adverbial clause."""
        group = self.group(head)
        top = group[-1]
        if self.words[top].deprel == "acl:relcl":
            return None
        is_shared = self.relation(top) == "conj" and (self._is_bare_conjunct(top) or self._marks(top))
        tops = [top, self.words[top].head - 1] if is_shared else [top]
        by_roles = [
            (len(span), governor)
            for at in (*group, *tops)
            for governor, span in self._complements.get(at, ())
            if governor not in group and head in span
        ]
        if by_roles:
            return min(by_roles)[1]
        above = (self.parent(at) for at in tops if self.relation(at) in ("ccomp", "xcomp", "csubj"))
        return next((at for at in above if at is not None and self._is_clause(at)), None)

    def subject(self, head: int) -> Argument | None:
        arguments = self.frames[head].arguments if head in self.frames else ()
        subjects = [at for verb in self.group(head) for at in self.children(verb, "nsubj")]
        in_place = (each for each in arguments if any(at in span_of(each) for at in subjects))
        return next((each for each in arguments if each.role == "ARG0"), None) or next(in_place, None)

    def is_negated(self, head: int) -> bool:
        """By its own words, which tell this better than its claim does."""
        frame = self.frames.get(head)
        labelled = [each for each in frame.arguments if each.role == "ARGM-NEG"] if frame else []
        if any(each.source == "corrected" for each in labelled):
            return True
        # In "il ne peut pas ne pas savoir", the two cancel out.
        if negated := sum(any(map(self._negates, self._dependents(verb))) for verb in self.group(head)):
            return negated % 2 == 1
        # A labeller may lend a verb the negation of its governor, or take an expletive "ne" for one.
        own = [each.head.word - 1 for each in labelled]
        weak = {at for at in own if self.spellings[at] in self.cues.ne}
        if own and self.governor(head) is not None:
            own = [at for at in own if self._owner(at) == head and at not in weak]
        return any(not (self._is_idiom(at) or (at in weak and self._has_only(head))) for at in own)

    def is_restricted(self, head: int) -> bool:
        """A main clause in "ne… que" or "pas seulement" denies nothing, though a model may think so."""
        is_restricted = any(map(self._has_ne, self.group(head))) and self._has_only(head)
        return is_restricted and self.governor(head) is None and not self.is_negated(head)

    def modality(self, head: int) -> dict[str, str]:
        """Each cue's lemma, with its English. In "il faudrait peut-être taxer", three bear on the taxing."""
        verbs, modals = self.group(head), self.cues.modals
        governor = self.governor(head)
        if governor is not None and (lemma := self.words[governor].lemma) in modals:
            # "Has to cut", but not "has a plan to cut".
            is_modal = lemma != "have" or self.relation(verbs[-1]) != "acl"
            verbs = [*verbs, *self.group(governor)] if is_modal else verbs
        helpers = [at for verb in verbs for at in self.children(verb, "aux", "cop")]
        # The "have" of "have voted" is not that of "have to vote".
        lending = [*verbs[1:], *(at for at in helpers if at in verbs or self._lemma(at) != "have")]
        adverbs = [
            self.cues.modal_lemmas.get(cue, cue)
            for verb in verbs
            for at in (*self.children(verb, "advmod", "obl", "obj", "discourse"), self.parent(verb))
            if at is not None and self.words[at].upos not in ("ADJ", "VERB")
            for cue in (self.spellings[at], self._pair(at), self._pair(at - 1))
        ]
        cues = {cue: modals[cue] for cue in (*map(self._lemma, sorted(lending)), *adverbs) if cue in modals}
        # The tagger confuses the conditional with the future and the imperfect, which end otherwise.
        is_conditional = any(
            self.spellings[at].endswith(self.cues.conditional_endings)
            and ("Mood=Cnd" in self.words[at].feats or self.spellings[at].startswith(self.words[at].lemma))
            for at in (*verbs, *helpers)
        )
        return cues | {"conditional": "would"} if is_conditional else cues

    def seems_asked(self, head: int) -> bool:
        """For a sentence with no claims. A relative or an adverbial clause is taken for granted."""
        for _ in range(_DEEPEST):
            top, governor = self.group(head)[-1], self.governor(head)
            if governor is None:
                break
            if not self.cues.whether.isdisjoint(self._marks(top)):
                return True
            head = governor
        parent = self.parent(top)
        is_relative = parent is not None and self.relation(top) == "acl" and self.words[parent].upos != "PRON"
        if is_relative or self.relation(top) == "advcl":
            return False
        if stop := next((each for each in self.spellings[head:] if each.startswith(tuple(".!?:;"))), ""):
            return "?" in stop
        # Chat leaves the mark out.
        opening = [each for each in self.spellings if each][:2] or [""]
        return opening[0] in self.cues.why or opening[-1].startswith(self.cues.inversions)

    def pronoun(self, at: int) -> str:
        """Chat spelling such as "chui" holds the pronoun and its verb."""
        is_noun = self.words[at].upos in ("PROPN", "NOUN")
        return "" if is_noun else self.spellings[at].lstrip("-").partition(" ")[0]

    def is_direct_speech(self, at: int) -> bool:
        """As in "je pars, dit-il": a finite complement that no conjunction opens."""
        is_complement = self.relation(at) in ("ccomp", "parataxis", "dep")
        return is_complement and self.is_finite(at) and not self._marks(at)

    @cached_property
    def _complements(self) -> dict[int, list[tuple[int, range]]]:
        """By the head of each numbered argument, its frame's clause and its words."""
        found: dict[int, list[tuple[int, range]]] = {}
        for head, frame in self.frames.items():
            for each in frame.arguments:
                if base_role(each.role) in NUMBERED_ROLES and self._is_clause(each.head.word - 1):
                    found.setdefault(self.head(each.head.word - 1), []).append((head, span_of(each)))
        return found

    def _is_clause(self, at: int) -> bool:
        return self.is_verb(at) or bool(self.children(at, "cop"))

    def _is_bare_conjunct(self, at: int) -> bool:
        """In "nous devons fermer et reconvertir", the second verb shares the first one's modal."""
        return self.relation(at) == "conj" and not self.is_finite(at) and self._is_clause(at)

    def _marks(self, at: int) -> list[str]:
        return [self.spellings[each] for each in self.children(at, "mark")]

    def _lemma(self, at: int) -> str:
        if (spelling := self.spellings[at]) in self.cues.modals:
            return spelling
        return self.cues.modal_lemmas.get(spelling, self.words[at].lemma)

    def _dependents(self, verb: int) -> Iterator[int]:
        for child in self.children(verb, "mark", "case", "aux", "nsubj", "obj", "iobj", "obl:arg", "cc"):
            yield child
            yield from self.children(child, "det", "cc", "advmod")
        for at in (*self.children(verb, "advmod"), verb + 1):
            if at < len(self.words) and self.relation(at) == "advmod" and self._owner(at) == verb:
                yield at

    def _owner(self, negator: int) -> int | None:
        """One that follows a finite verb is that verb's, wherever the tree hangs it, but for "not to"."""
        follows = negator and self._pair(negator) != "not to"
        is_after_verb = follows and "VerbForm=Fin" in self.words[negator - 1].feats
        return self.head(negator - 1) if is_after_verb else self.parent(negator)

    def _negates(self, at: int) -> bool:
        if self.spellings[at] in self.cues.negators_after_ne and (parent := self.parent(at)) is not None:
            return self._has_ne(parent) and not self._is_idiom(at)
        is_noun = self.words[at].upos == "NOUN" and self.children(at, "det")
        is_cue = not self.cues.negators.isdisjoint([self.spellings[at], self._pair(at - 1)])
        return is_cue and not is_noun and not self._is_idiom(at)

    def _is_idiom(self, at: int) -> bool:
        return self._is_only(at + 1) or not self.cues.idioms.isdisjoint([self._pair(at - 1), self._pair(at)])

    def _is_only(self, at: int) -> bool:
        """Unlike the "que" that opens a clause."""
        if at >= len(self.words) or self.spellings[at] not in self.cues.only:
            return False
        word = self.words[at]
        opens_clause = word.upos == "PRON" or (word.deprel == "mark" and self.is_finite(word.head - 1))
        return word.upos == "ADV" or not opens_clause

    def _has_only(self, head: int) -> bool:
        """Just after the clause's first verb."""
        first = min([self.group(head)[-1], *self.children(head, "aux", "cop")])
        return any(map(self._is_only, range(first + 1, max(head, first) + 3)))

    def _has_ne(self, verb: int) -> bool:
        return any(self.spellings[at] in self.cues.ne for at in self.children(verb, "advmod"))

    def _pair(self, at: int) -> str:
        return " ".join(self.spellings[at : at + 2])
