"""Lines that a page's width cut in the middle of their sentences."""

import re
from collections.abc import Sequence
from itertools import pairwise

_ENDS_SENTENCE = re.compile(r"[.!?…:»\"”)]$")
_GOES_ON = re.compile(r"(?:[,’']|\b(?:l[ae]s?|de?s?|du|une?|et|à|aux?|en|par|pour|que|qui|M\.|Mme))$")
_OPENS_ITEM = re.compile(r"[•▪◦‣*–—-]\s|\w\)\s")
_CUT_WORD = re.compile(r"(?<!\w)(\w+)(?:[\x02\ufffe\xad]\n?|-\n)(\w+)")
_KEEPS_HYPHEN = re.compile(
    r"(?i:peut|porte|vice|ex|non|anti|demi|rendez|après|avant|celui|celle|ceux|week|outre|là|à|t|\d+)-.*"
    r"|.*-(?:t|ils?|elles?|on|nous|vous|je|moi|mêmes?|là|à|dessus|dessous|delà|[A-ZÉÎ\d].*)"
)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Many lines stop in mid-sentence just where the next word would not have fitted."""
    lines = [line.rstrip() for line in lines]
    width = _width(lines)
    cuts = sum(
        following[:1].islower()
        and len(line) + len(following.split()[0]) >= 0.9 * width
        and not _ENDS_SENTENCE.search(line)
        for line, following in pairwise(lines)
    )
    ends = sum(line.endswith((".", "!", "?", "»")) for line in lines)
    return 35 <= width <= 130 and cuts >= max(2, 0.3 * sum(map(bool, lines))) and ends >= max(1, cuts / 20)


def unwrapped(lines: Sequence[str]) -> str:
    """A short line ends its paragraph, unless its sentence plainly goes on."""
    whole = "\n".join(line.strip() for line in lines)
    compounds = set(re.findall(r"(?<!\w)\w+-\w+", whole))

    def mended(cut: re.Match[str]) -> str:
        compound = f"{cut[1]}-{cut[2]}"
        return compound if compound in compounds or _KEEPS_HYPHEN.fullmatch(compound) else cut[1] + cut[2]

    width, pieces = _width(lines), []
    for line, following in pairwise([*_CUT_WORD.sub(mended, whole).split("\n"), ""]):
        is_full = len(line) + len(following.partition(" ")[0]) >= 0.8 * width
        goes_on = is_full or following[:1].islower() or _GOES_ON.search(line[-8:])
        if line:
            pieces += [line, " " if following and goes_on and not _OPENS_ITEM.match(following) else "\n\n"]
    return "".join(pieces[:-1])


def _width(lines: Sequence[str]) -> int:
    lengths = sorted(len(line) for line in lines if line.strip())
    return lengths[len(lengths) * 9 // 10] if lengths else 0
