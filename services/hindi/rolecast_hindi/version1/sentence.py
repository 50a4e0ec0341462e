"""A sentence under a tree that verbs head, with all that the rules may ask of its words."""

from collections.abc import Sequence

from rolecast_core.document import Word
from rolecast_core.tokens import Token
from rolecast_core.tree import Tree
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import normal_forms

WHEN = frozenset({"when", "whenever"})


class TaggedWord(Word):
    """The fields that have a default are set by `normalised`."""

    token: Token
    lang: str
    confidence: float
    """In the tag."""
    norm: str = ""
    lemma: str = ""
    feats: str = "_"
    senses: tuple[str, ...] = ()
    inflection: str = ""

    def attached(self, head: int, deprel: str, upos: str | None = None) -> "TaggedWord":
        return self.model_copy(update={"head": head, "deprel": deprel, "upos": upos or self.upos})

    def plain(self, **columns: object) -> Word:
        return Word.model_validate(vars(self) | columns)


class Sentence(Tree):
    words: Sequence[TaggedWord]

    def dependents(self, position: int, *relations: str) -> list[TaggedWord]:
        return [self.words[child] for child in self.children(position, *relations)]


def normalised(words: Sequence[TaggedWord], lexicon: Lexicon) -> Sentence:
    forms = normal_forms([(word.token, word.lang, word.upos) for word in words], lexicon)
    pairs = zip(words, forms, strict=True)
    return Sentence([word.model_copy(update=form._asdict() | {"feats": form.feats}) for word, form in pairs])
