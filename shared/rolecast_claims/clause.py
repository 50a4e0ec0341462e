"""A verb with its auxiliaries and modals, and the verb whose complement it is."""

from functools import cached_property
from itertools import takewhile

from rolecast_claims.reading import Reading, span_of, verb_of
from rolecast_core.document import Argument
from rolecast_core.rolesets import NUMBERED_ROLES, base_role

_COMPLEMENTS = ("ccomp", "xcomp", "csubj")
_MOST_VERBS = 8
"""No real clause has more, and an endless chain would be walked once for each of its verbs."""
_PARTICIPANTS = ("nsubj", "obj", "iobj", "obl", "advmod")


class Clause:
    def __init__(self, reading: Reading, verb: int) -> None:
        self.reading = reading
        self.frame = reading.frames.get(verb)
        # English auxiliaries have frames of their own, and these speak of the main verb's clause.
        served = reading.tree.parent(verb) if self._is_auxiliary(verb) else None
        self.verb = verb if served is None else _copula_or_self(reading, served)

    @classmethod
    def of(cls, reading: Reading, verb: int) -> "Clause":
        """Each is read once, however many clauses it governs."""
        if verb not in reading.clauses:
            reading.clauses[verb] = cls(reading, verb)
        return reading.clauses[verb]

    @cached_property
    def verbs(self) -> list[int]:
        """In "n'aurait pas dû partir", all three, from the left."""
        verbs, found = set[int](), {self.verb}
        while found and len(verbs) < _MOST_VERBS:
            verbs |= found
            found = {other for verb in found for other in self._auxiliaries(verb)} - verbs
        return sorted(verbs)

    @cached_property
    def heads(self) -> set[int]:
        """The words from which the rest of the clause hangs."""
        predicate = [self.frame.predicate.word - 1] if self.frame else []
        return {*self.verbs, *predicate, *(self._head(verb) for verb in self.verbs)}

    @cached_property
    def top(self) -> int:
        return self.reading.tree.highest(self.heads)

    @cached_property
    def participants(self) -> set[int]:
        """Subject, objects and adverbs with their determiners, by the tree and by the roles."""
        tree = self.reading.tree
        found = {child for head in self.heads for child in tree.children(head, *_PARTICIPANTS)}
        found |= {argument.head.word - 1 for argument in self.arguments}
        found = {at for at in found | self.heads if not self.reading.is_verb(at)}
        return found | {determiner for at in found for determiner in tree.children(at, "det")}

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return self.frame.arguments if self.frame else ()

    @cached_property
    def negated(self) -> bool:
        corrected = (each.role == "ARGM-NEG" and each.source == "corrected" for each in self.arguments)
        # In "il ne doit pas partir mais rester", the verbs share the modal and not its negation.
        escapes = self.is_contrasted and len(self.verbs) > 1
        return any(corrected) or (not escapes and self.reading.language.is_negated(self))

    @cached_property
    def markers(self) -> set[str]:
        """The conjunctions and prepositions that introduce it."""
        tree = self.reading.tree
        return {self.reading.spelling(at) for head in self.heads for at in tree.children(head, "mark")}

    @cached_property
    def complementiser(self) -> int | None:
        """The "que" that opens it, by word order alone."""
        reading = self.reading
        for at in reading.before(self.verbs[0]):
            if reading.spelling(at) in reading.language.complementisers:
                return at
            if reading.is_punctuation(at) or reading.is_verb(at):
                break
        return None

    @cached_property
    def is_contrasted(self) -> bool:
        """Whether it is the second half of "not this but that"."""
        reading = self.reading
        return not reading.is_finite(self.verb) and (
            reading.spelling(self.boundary(self.verb)) in reading.language.contrast
        )

    @cached_property
    def governor(self) -> "Clause | None":
        """Only a complement has one: no attitude reaches into a relative or an adverbial clause."""
        verb = self._governor_by_roles()
        if verb is None:
            verb = self._governor_by_tree()
        if verb is None and self.reading.is_infinitive(self.verbs[0]):
            before = self.boundary(self.verbs[0])
            verb = (
                before
                if before is not None and self.reading.spelling(before) in self.reading.language.modal_forms
                else None
            )
        # "Est-ce que" only asks.
        if verb is None or self.reading.phrase_at(verb, self.reading.language.question_openers):
            return None
        return Clause.of(self.reading, verb)

    @cached_property
    def subject(self) -> tuple[int, range] | None:
        """Its head and its words."""
        tree = self.reading.tree
        subjects = [at for head in sorted(self.heads) for at in tree.children(head, "nsubj")]
        agents = (each for each in self.arguments if each.role == "ARG0")
        in_place = (each for each in self.arguments if any(at in span_of(each) for at in subjects))
        if argument := next(agents, None) or next(in_place, None):
            return argument.head.word - 1, span_of(argument)
        return None

    def leading(self, verb: int) -> list[int]:
        """The adverbs and clitics just before one of its verbs, nearest first."""
        return list(takewhile(self._is_group_word, self.reading.before(verb)))

    def trailing(self, verb: int) -> list[int]:
        return list(takewhile(self._is_group_word, self.reading.after(verb)))

    def boundary(self, verb: int) -> int | None:
        """The word before a verb's adverbs and clitics."""
        return next((at for at in self.reading.before(verb) if not self._is_group_word(at)), None)

    def _is_group_word(self, at: int) -> bool:
        reading = self.reading
        spelling = reading.spelling(at)
        is_adverb = reading.is_a(at, "ADV") and spelling not in reading.language.complementisers
        is_enclitic = spelling[0] == "-" and spelling[1:2].isalpha()
        return is_adverb or is_enclitic or spelling in reading.language.group_words

    def _is_auxiliary(self, at: int) -> bool:
        return self.reading.tree.relation(at) == "aux" and self.reading.words[at].deprel != "aux:caus"

    def _head(self, verb: int) -> int:
        """A copula's clause hangs from its complement."""
        parent = self.reading.tree.parent(verb)
        return parent if parent is not None and self.reading.tree.relation(verb) == "cop" else verb

    def _auxiliaries(self, verb: int) -> list[int]:
        return self._own_auxiliaries(verb) or self._shared_auxiliaries(verb)

    def _own_auxiliaries(self, verb: int) -> list[int]:
        reading, tree, head = self.reading, self.reading.tree, self._head(verb)
        own = [at for at in tree.children(head) if self._is_auxiliary(at) and at < verb]
        if reading.is_finite(verb) or not reading.is_verb(verb):
            return own
        parent = tree.parent(head) if tree.relation(head) == "xcomp" else None
        candidates = [at for at in (self.boundary(verb), parent) if at is not None and reading.is_verb(at)]
        return own + [at for at in candidates if reading.lemma(at) in reading.language.auxiliaries]

    def _shared_auxiliaries(self, verb: int) -> list[int]:
        """In "nous devons fermer et reconvertir", the second verb shares the first one's modal."""
        reading, tree, head = self.reading, self.reading.tree, self._head(verb)
        first = tree.parent(head)
        is_bare = reading.is_verb(verb) and not reading.is_finite(verb) and not tree.children(head, "nsubj")
        if first is None or tree.relation(head) != "conj" or not is_bare:
            return []
        first = _copula_or_self(reading, first)
        is_modal = reading.lemma(first) in reading.language.modals.keys() & reading.language.auxiliaries
        return [first] if is_modal else self._own_auxiliaries(first)

    def _conjuncts(self) -> list[int]:
        """Its top, then the clause that it is joined to, if it shares that one's place."""
        tree, top = self.reading.tree, self.top
        first = tree.parent(top)
        is_dependent = not any(map(self.reading.is_finite, self.verbs)) or bool(self.markers)
        shares_subject = not any(tree.children(head, "nsubj") for head in self.heads)
        is_joined = first is not None and tree.relation(top) == "conj" and (is_dependent or shares_subject)
        return [top, first] if first is not None and is_joined else [top]

    def _governor_by_roles(self) -> int | None:
        reading = self.reading
        if reading.words[self.top].deprel == "acl:relcl":
            return None
        heads = {*self.verbs, *map(self._head, self.verbs), *self._conjuncts()}
        found = [
            (len(span_of(argument)), abs(verb_of(frame) - self.verb), verb_of(frame))
            for head in heads
            for frame, argument in reading.arguments_by_head.get(head, ())
            if verb_of(frame) not in self.heads and not self._is_auxiliary(verb_of(frame))
            if reading.is_a(verb_of(frame), "VERB", "AUX", "NOUN", "ADJ")
            if base_role(argument.role) in NUMBERED_ROLES and self.verb in span_of(argument)
        ]
        return min(found)[2] if found else None

    def _governor_by_tree(self) -> int | None:
        reading, tree = self.reading, self.reading.tree
        for clause in self._conjuncts():
            parent = tree.parent(clause)
            if parent is None or parent in self.heads:
                continue
            frame = reading.frames.get(parent)
            if frame and frame.light_verb and reading.words[clause].deprel in (*_COMPLEMENTS, "acl"):
                return verb_of(frame)
            if tree.relation(clause) in _COMPLEMENTS and reading.is_verb(_copula_or_self(reading, parent)):
                return _copula_or_self(reading, parent)
        return None


def _copula_or_self(reading: Reading, head: int) -> int:
    return next(iter(reading.tree.children(head, "cop")), head)
