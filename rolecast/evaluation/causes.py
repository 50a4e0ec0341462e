"""Blames an error on a stage, by reading the sentence's trace.

A reference has no English side, so only what happened to a label after FCFA is known for certain. The rules
for the stages before it are inferences, whose limits are in docs/evaluation.md.
"""

from collections.abc import Collection, Iterable, Iterator, Set
from typing import Literal, NamedTuple

from rolecast.evaluation.roles import is_right, meet, share_a_word
from rolecast_core.offsets import OffsetArgument, OffsetFrame, Offsets, offset_frame
from rolecast_core.rolesets import NUMBERED_ROLES, base_role, lemma_of
from rolecast_core.spans import SpanFrame, locate
from rolecast_core.trace import PredicateTrace, SentenceTrace, Step, apply, repaired_links
from rolecast_core.tree import Tree

BeforeProjection = Literal["translation", "english-labels", "alignment"]
Cause = Literal[BeforeProjection, "projection", "check", "french-labeller", "threshold", "failed"]

_SURE_LINK = 0.5
_STAGES = ("fcfa", "repair", "model", "check", "threshold")
_REMOVED_BY: dict[str, Cause] = {"check": "check", "threshold": "threshold"}


class Blame(NamedTuple):
    cause: Cause
    why: str


class Inquiry:
    """Into the errors of one sentence. `text` is that of its document."""

    def __init__(self, trace: SentenceTrace, text: str) -> None:
        self._trace, self._text = trace, text
        self._french, self._english = Tree(trace.words), Tree(trace.english_words)
        self._links = repaired_links(trace.links, trace.link_steps)

    def missing(self, frame: OffsetFrame, expected: OffsetArgument, instead: OffsetArgument | None) -> Blame:
        """Why a label of the reference is not there. `instead` is the wrong one in its place."""
        if step := self._step_that_lost(frame, expected):
            cause = _REMOVED_BY.get(step.stage, "projection")
            return Blame(cause, f"It was right until `{step.rule}`: {step.reason}")
        translation = self._trace.translation
        if translation is None:
            return Blame("french-labeller", "Nothing was projected, and the French labeller lacks it.")
        if instead and (blame := self._supplier(frame, instead)):
            return blame
        if translation.fault:
            return Blame("translation", f"The translation was unusable ({translation.fault}).")
        english = self._english_frame(frame)
        return self._lost_argument(frame, expected, english) if english else self._lost_predicate(frame)

    def spurious(self, expected: OffsetFrame | None, frame: OffsetFrame, got: OffsetArgument) -> Blame:
        """Why a label is there that the reference lacks."""
        if blame := self._supplier(frame, got):
            return blame
        english = self._english_frame(frame)
        if english is None:
            return Blame("projection", "No English frame is behind it.")
        if expected is None:
            if not self._is_sure({english.evoker.predicate}, self._evoking(frame)):
                return Blame("alignment", "The frame came by a weak link, to a word that is no predicate.")
            return Blame("projection", "The frame was kept on a word that is no predicate in French.")
        span = self._words(got.span)
        heads = {each.head for each in english.arguments if each.role == got.role}
        if not heads & self._sources(span):
            if self._targets(heads):
                return Blame("projection", f"The head of the English {got.role} is linked to another phrase.")
            return _bad_link(expected, english, f"The head of the English {got.role} has no link.")
        if not self._is_sure(heads, span):
            return _bad_link(expected, english, f"The English {got.role} came by a weak link.")
        if self._hangs(span, frame, heads, english) == (False, True):
            return Blame("translation", "The phrase depends on the predicate in English, and not in French.")
        why = f"The English labeller gave the linked phrase {got.role}."
        return _other_roleset(expected, {got.role}, english) or Blame("english-labels", why)

    def _supplier(self, frame: OffsetFrame, got: OffsetArgument) -> Blame | None:
        """For a wrong label that did not come from the English."""
        if got.source == "model":
            return Blame("french-labeller", "The French labeller supplied the wrong label.")
        evoking, head = self._evoking(frame), self._words(got.head)
        for trace in self._trace.predicates:
            for step in trace.steps if trace.frame and trace.frame.evoker.predicate in evoking else ():
                added, removed = step.added, step.removed
                is_ours = added and added.role == got.role and added.head in head
                is_new = removed is None or base_role(removed.role) != got.role
                if step.stage == "repair" and is_ours and is_new:
                    return Blame("projection", f"`{step.rule}` supplied the wrong label: {step.reason}")
        return None

    def _lost_predicate(self, frame: OffsetFrame) -> Blame:
        sources, tree = self._sources(self._evoking(frame)), self._english
        evoking = (at for at, word in enumerate(tree.words) if _evokes(word.lemma, frame.roleset))
        meant = {at for at in evoking if tree.words[at].upos == "VERB" or tree.relation(at) == "cop"}
        if sources & meant:
            return Blame("english-labels", f"The English verb {self._quote(sources)} has no arguments.")
        if unlinked := [at for at in meant if not self._is_sure({at}, self._targets({at}))]:
            why = f"{self._quote(unlinked)} translates the predicate, and is not linked to it."
            return Blame("alignment", why)
        return Blame("translation", "The English lacks the verb of the predicate's roleset.")

    def _lost_argument(self, frame: OffsetFrame, expected: OffsetArgument, english: SpanFrame) -> Blame:
        role, span = expected.role, self._words(expected.span)
        sources = self._sources(self._words(expected.head)) or self._sources(span)
        labels = {base_role(each.role) for each in english.arguments if sources & {*each.positions}}
        heads = {each.head for each in english.arguments if each.role == role}
        if role in labels or heads & self._sources(span):
            return Blame("projection", f"The linked English words are {role}, and the label did not arrive.")
        if any(not self._is_sure({head}, self._targets({head})) for head in heads):
            return _bad_link(frame, english, f"The English {role} has no sure link.")
        if not sources:
            if any(not self._targets({at}) for at in _dependents(self._english, english.evoker.positions)):
                why = "The phrase has no link, nor has a dependent of the English predicate."
                return _bad_link(frame, english, why)
            return Blame("translation", "The English has no words for the phrase.")
        if not self._is_sure(sources, span):
            return _bad_link(frame, english, f"The phrase has only a weak link, to {self._quote(sources)}.")
        if self._hangs(span, frame, self._sources(span), english) == (True, False):
            return Blame("translation", "The phrase depends on the predicate in French, and not in English.")
        if labels and (blame := _other_roleset(frame, {role, *labels}, english)):
            return blame
        found = " and ".join(sorted(labels)) or "no role"
        return Blame("english-labels", f"The English labeller gave {self._quote(sources)} {found}.")

    def _step_that_lost(self, frame: OffsetFrame, expected: OffsetArgument) -> Step | None:
        losses = []
        for trace in self._trace.predicates:
            was_right = False
            for step, state in zip(trace.steps, self._states(trace), strict=True):
                arguments = state.arguments if state and share_a_word(frame, state) else ()
                right = any(is_right(expected, each) for each in arguments)
                losses += [step] if was_right and not right else []
                was_right = right
        # Several English predicates can bring one label, and it is lost when the last of them goes.
        return max(reversed(losses), key=lambda step: _STAGES.index(step.stage), default=None)

    def _english_frame(self, frame: OffsetFrame) -> SpanFrame | None:
        """The one that stayed longest on this predicate, or else one that is linked to it."""
        sources = self._sources(self._evoking(frame))
        candidates = []
        for trace in self._trace.predicates:
            if trace.english and trace.english.arguments:
                there = [bool(state and share_a_word(frame, state)) for state in self._states(trace)]
                if any(there) or trace.english.evoker.predicate in sources:
                    candidates.append(((there[-1:], sum(there)), trace.english))
        return max(candidates, key=lambda each: each[0])[1] if candidates else None

    def _states(self, trace: PredicateTrace) -> Iterator[OffsetFrame | None]:
        """The frame after each step."""
        state = None
        for step in trace.steps:
            state = apply(state, step)
            yield offset_frame(locate(state, self._trace.words, self._text)) if state else None

    def _words(self, *spans: Offsets) -> set[int]:
        return {at for at, word in enumerate(self._trace.words) if meet((word.start, word.end), *spans)}

    def _evoking(self, frame: OffsetFrame) -> set[int]:
        return self._words(*frame.evoking_words)

    def _sources(self, french: Set[int]) -> set[int]:
        return {link.english for link in self._links if link.french in french}

    def _targets(self, english: Set[int]) -> set[int]:
        return {link.french for link in self._links if link.english in english}

    def _is_sure(self, english: Set[int], french: Set[int]) -> bool:
        sure = (link for link in self._links if link.score > _SURE_LINK)
        return any(link.english in english and link.french in french for link in sure)

    def _hangs(
        self, french: Set[int], frame: OffsetFrame, english: Set[int], source: SpanFrame
    ) -> tuple[bool, bool]:
        """Whether a phrase depends on its predicate in French, and whether it does in English."""
        own = _dependents(self._french, self._evoking(frame))
        return bool(french & own), bool(english & _dependents(self._english, source.evoker.positions))

    def _quote(self, english: Iterable[int]) -> str:
        return "“" + " ".join(self._english.words[at].form for at in sorted(english)) + "”"


def _bad_link(expected: OffsetFrame, english: SpanFrame, why: str) -> Blame:
    """A mistranslation leaves words unlinked too, so the aligner is blamed only where the verb was kept."""
    return _other_verb(expected, english) or Blame("alignment", why)


def _other_roleset(expected: OffsetFrame, roles: Set[str], english: SpanFrame) -> Blame | None:
    """A numbered role means something only within its roleset."""
    wanted, found = expected.roleset, english.evoker.roleset
    if roles.isdisjoint(NUMBERED_ROLES) or not wanted or wanted == found:
        return None
    why = f"The English labeller chose {found}, where the reference has {wanted}."
    return _other_verb(expected, english) or Blame("english-labels", why)


def _other_verb(expected: OffsetFrame, english: SpanFrame) -> Blame | None:
    wanted, found = expected.roleset, english.evoker.roleset
    if _evokes(lemma_of(found), wanted):
        return None
    return Blame("translation", f"The translation says {found}, where the reference has {wanted}.")


def _evokes(lemma: str, roleset: str | None) -> bool:
    """Particles aside: "sit" evokes sit_down.02. Any verb will do where the reference names no roleset."""
    return not roleset or lemma.partition("_")[0] == lemma_of(roleset).partition("_")[0]


def _dependents(tree: Tree, evoking: Collection[int]) -> set[int]:
    """The words that could head an argument. A copula hangs from its complement, beside the others."""
    parents = (tree.parent(each) for each in evoking if tree.relation(each) == "cop")
    complements = {at for at in parents if at is not None}
    children = {child for head in {*evoking, *complements} for child in tree.children(head)}
    markers = ("punct", "mark", "aux", "cop", "case", "det", "compound")
    return {at for at in children | complements if tree.relation(at) not in markers} - {*evoking}
