"""A French sentence, its English and the links between them."""

from collections import defaultdict
from collections.abc import Iterable

from rolecast_core.document import Link
from rolecast_projector.syntax import ClauseTree, GrammarTree


class Pair:
    def __init__(self, french: GrammarTree, english: ClauseTree, links: Iterable[Link]) -> None:
        self.french = french
        self.english = english
        self._links: dict[int, list[Link]] = defaultdict(list)
        self._sources: dict[int, list[int]] = defaultdict(list)
        for link in sorted(links, key=lambda link: (link.english, link.french)):
            self._links[link.english].append(link)
            self._sources[link.french].append(link.english)

    def links_of(self, english: int) -> list[Link]:
        return self._links.get(english, [])

    def targets(self, english: int) -> list[int]:
        return [link.french for link in self.links_of(english)]

    def sources(self, french: int) -> list[int]:
        return self._sources.get(french, [])

    def quote_english(self, position: int) -> str:
        return f"“{self.english.words[position].form}”"

    def quote(self, french: int | range) -> str:
        """A word or a phrase, for a reason to cite."""
        words = [self.french.words[at] for at in ([french] if isinstance(french, int) else french)]
        forms: list[str] = []
        for before, word in zip((None, *words), words, strict=False):
            if before and before.start == word.start:
                forms[-1] = word.norm
            elif before and before.end == word.start:
                forms[-1] += word.form
            else:
                forms.append(word.form)
        return "“" + " ".join(forms if len(forms) <= 7 else [*forms[:3], "…", *forms[-3:]]) + "”"
