"""Splits a projected corpus into training, dev and test parts that share no sentence."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping

from rolecast_core.wording import wording
from rolecast_formats.bilingual import SentencePair

SHARES = {"test": 0.02, "dev": 0.18, "train": 0.80}
_OPENING_LETTERS = 40


def family(pair: SentencePair, seed: int) -> bytes:
    """The same for every copy of a sentence. The opening alone counts, since exports cut retweets short."""
    side = pair.french or pair.english
    opening = wording(side.words if side else ())[:_OPENING_LETTERS]
    return hashlib.sha256(f"{seed} {opening}".encode()).digest()[:12]


def assign_parts(families: Iterable[bytes]) -> Mapping[bytes, str]:
    """Each family's part. The small parts fill first, and a family too large for one passes it by."""
    sizes = Counter(families)
    room = {part: max(round(share * sizes.total()), 1) for part, share in SHARES.items()}
    parts = {}
    for each in sorted(sizes):
        parts[each] = next((part for part in SHARES if sizes[each] <= room[part]), "train")
        room[parts[each]] -= sizes[each]
    return parts
