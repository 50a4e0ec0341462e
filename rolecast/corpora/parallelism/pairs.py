"""The lines of a bilingual corpus that have both sides. The rest say nothing of what is kept or right."""

from collections.abc import Iterator
from pathlib import Path

from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import FailedLine, SentencePair, Side, read_bilingual


class ProjectedPair(SentencePair):
    french: Side
    english: Side


class ProjectedCorpus:
    """Each pass streams the file, and counts its lines afresh."""

    def __init__(self, path: Path) -> None:
        self.path, self.pairs, self.left_out = path, 0, 0

    def __iter__(self) -> Iterator[ProjectedPair]:
        self.pairs = self.left_out = 0
        for pair in read_bilingual(self.path, self._leave_out):
            if pair.french and pair.english:
                self.pairs += 1
                yield ProjectedPair.model_construct(**dict(pair))
            else:
                self._leave_out(pair)
        if not self.pairs:
            advice = "Make it with --method projection or fcfa."
            raise BadInput(f"{self.path.name} has no French sentence with its English. {advice}")

    def _leave_out(self, line: SentencePair | FailedLine) -> None:
        self.left_out += 1
