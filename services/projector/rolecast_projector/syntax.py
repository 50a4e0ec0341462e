"""Reads verbs, their clauses and their phrases off a Universal Dependencies tree."""

from collections.abc import Sequence

from rolecast_core.document import Lang, Word
from rolecast_core.errors import BadInput
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import TargetLanguage
from rolecast_core.tree import Tree
from rolecast_core.word_sets import word_set

_DEPENDENTS = word_set(
    "nsubj csubj obj iobj obl ccomp xcomp advcl advmod expl dislocated cc discourse vocative parataxis"
)
_OF_THE_CLAUSE = word_set("nsubj csubj cop aux mark cc advcl parataxis expl dislocated vocative")


class ClauseTree(Tree):
    """What holds in any language."""

    def is_causative(self, position: int) -> bool:
        """The treebanks make the "faire" of "faire payer" an auxiliary, but it has a frame of its own."""
        return self.words[position].deprel == "aux:caus"

    def is_passive(self, clause: int) -> bool:
        """Also a participle that stands alone, as in "l'argent reçu"."""
        parent = self.parent(clause)
        if parent is not None and self.relation(clause) == "conj" and not self.is_finite(clause):
            # In "a vu et compris", the first conjunct has the auxiliary of both.
            shares_auxiliary = self.children(parent, "aux") and not self.children(clause, "aux", "obj")
            clause = parent if shares_auxiliary else clause
        if self.children(clause, "aux:pass", "expl:pass", "obl:agent"):
            return True
        feats = self.words[clause].feats
        return "Tense=Past" in feats and "VerbForm=Part" in feats and not self.children(clause, "aux", "obj")

    def verb_of(self, clause: int) -> int:
        """A clause's head, or its copula where it has one."""
        return next(iter(self.children(clause, "cop")), clause)

    def clause_head(self, verb: int) -> int:
        """A copula's arguments hang from its complement."""
        parent = self.parent(verb)
        return parent if parent is not None and self.relation(verb) in ("cop", "aux") else verb

    def antecedent_of(self, clause: int) -> int | None:
        """The noun that a relative clause, a participle or an infinitive modifies."""
        while (parent := self.parent(clause)) is not None and self.relation(clause) in ("conj", "xcomp"):
            clause = parent
        return parent if self.words[clause].deprel in ("acl", "acl:relcl", "advcl:cleft") else None

    def constituent(self, head: int, verb: int, claimed: set[int]) -> range:
        """The unbroken phrase around a head, without the branches that hold a claimed word."""
        is_complement = head == self.clause_head(verb)
        # An antecedent's preposition belongs to the outer clause.
        is_antecedent = not is_complement and verb in self.subtree(head)
        outside = _OF_THE_CLAUSE if is_complement or is_antecedent else {"cc"}
        words = {head}
        for child in self.children(head):
            relation, branch = self.relation(child), self.subtree(child)
            is_outer = (is_complement and child < verb < head) or (is_antecedent and relation == "case")
            if not (branch & claimed or relation in outside or is_outer):
                words |= branch
        start, end = head, head + 1
        while start - 1 in words:
            start -= 1
        while end in words:
            end += 1
        span = self.without_outer_punctuation(range(start, end))
        return span if head in span else range(0)


class GrammarTree(ClauseTree):
    """With what its language's grammar says of its words."""

    def __init__(self, words: Sequence[Word], lang: Lang) -> None:
        super().__init__(words)
        language = LANGUAGES[lang]
        if not isinstance(language, TargetLanguage):
            raise BadInput(f"Roles cannot be projected onto {language.name}.")
        self.grammar = language.grammar

    def helped_verb(self, position: int) -> int | None:
        """The verb that an auxiliary or a modal serves: "a menti", "doit partir", "a été ministre"."""
        parent = self.parent(position)
        if self.relation(position) == "aux" and not self.is_causative(position) and parent is not None:
            return self.verb_of(parent)
        infinitives = self.children(position, "xcomp")
        if infinitives and self.grammar.is_semi_auxiliary(self, position):
            return self.verb_of(infinitives[0])
        return None

    def light_verb_of(self, noun: int) -> int | None:
        verb = self.parent(noun)
        is_object = self.words[noun].upos == "NOUN" and self.relation(noun) in ("obj", "obl", "xcomp")
        is_light = verb is not None and self.words[verb].lemma in self.grammar.light_verbs
        return verb if is_object and is_light else None

    def bare_object(self, verb: int) -> int | None:
        """A light verb's noun, where no determiner makes it a thing: "avoir envie", "faire confiance"."""
        nouns = (at for at in self.children(verb, "obj") if self.light_verb_of(at) is not None)
        return next((at for at in nouns if not self.children(at, "det", "nummod", "case")), None)

    def semi_auxiliaries(self, verb: int) -> list[int]:
        """The verbs above an infinitive that form one clause with it, nearest first: "va pouvoir partir"."""
        clause, found = self.clause_head(verb), []
        while (parent := self.parent(clause)) is not None:
            if self.relation(clause) == "xcomp" and self.grammar.is_semi_auxiliary(self, parent):
                found.append(parent)
            elif self.relation(clause) != "conj" or self.is_finite(clause):
                break
            clause = parent
        return found

    def dependents(self, verb: int) -> list[int]:
        """The heads of the phrases in a verb's clause, with those that hang from its semi-auxiliaries."""
        own = self.children(self.clause_head(verb), *_DEPENDENTS)
        lent = (at for head in self.semi_auxiliaries(verb) for at in self.children(head, *_DEPENDENTS))
        return own + [at for at in lent if self.relation(at) != "xcomp"]

    def negator_of(self, verb: int) -> int | None:
        return self.grammar.negator(self, self.dependents(verb))

    def subject_of(self, verb: int) -> int | None:
        """Wherever it stands: an antecedent, a controller, or the subject of an earlier conjunct."""
        clause = self.clause_head(verb)
        while not (subjects := self.children(clause, "nsubj", "csubj") or self.children(clause, "expl:subj")):
            parent, relation = self.parent(clause), self.relation(clause)
            if parent is None or (self.is_finite(clause) and relation != "conj"):
                return None
            if relation == "acl" and "VerbForm=Part" in self.words[clause].feats:
                return parent
            if relation == "xcomp" and not self.grammar.is_semi_auxiliary(self, parent):
                # In "il nous demande de partir", it is not the subject who leaves.
                for controller in self.children(parent, "obj", "iobj", "obl:arg"):
                    if controller != self.bare_object(parent):
                        return controller
            if relation not in ("xcomp", "advcl", "conj"):
                return None
            clause = parent
        if self.is_relative_pronoun(subjects[0]):
            return self.antecedent_of(clause)
        return None if self.grammar.is_expletive(self, subjects[0]) else subjects[0]
