"""Who supports and opposes what: a chart of the strongest stances, and every stance with its sentence."""

import json
import math
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stance_example.scoring import Stance

_HOLDERS_DRAWN = 6
_TARGETS_A_SIDE = 5
_LABEL_WIDTH = 50
_SUPPORTS, _OPPOSES = "#0072B2", "#D55E00"


def write_stances(stances: Iterable[Stance], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for stance in stances:
            file.write(json.dumps(asdict(stance) | {"attitude": stance.attitude}, ensure_ascii=False) + "\n")


def totals(stances: Iterable[Stance]) -> dict[str, dict[str, float]]:
    """Each holder's summed attitude to each target. The holder with the most targets comes first."""
    summed: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for stance in stances:
        summed[stance.holder][stance.target] += stance.attitude
    return dict(sorted(summed.items(), key=lambda holder: -len(holder[1])))


def draw(stances: Sequence[Stance], subtitle: str, path: Path) -> None:
    holders = {
        holder: _strongest(targets) for holder, targets in list(totals(stances).items())[:_HOLDERS_DRAWN]
    }
    columns = 2 if len(holders) > 1 else 1
    rows = max(math.ceil(len(holders) / columns), 1)
    bars = max((len(targets) for targets in holders.values()), default=1)
    reach = max((abs(score) for targets in holders.values() for _, score in targets), default=1)
    figure = Figure((7.2 * columns, 0.9 + rows * (1.1 + 0.27 * bars)), layout="constrained")
    figure.suptitle(f"Who supports and opposes what\n{subtitle}\n")
    for place, (holder, targets) in enumerate(holders.items(), start=1):
        _draw_holder(figure.add_subplot(rows, columns, place), holder, targets, bars, reach)
    if not holders:
        figure.text(0.5, 0.35, "The lexicon found no stance.", ha="center")
    figure.savefig(path, dpi=110)


def _strongest(targets: Mapping[str, float]) -> list[tuple[str, float]]:
    ranked = sorted(targets.items(), key=lambda target: -target[1])
    supported, opposed = [each for each in ranked if each[1] > 0], [each for each in ranked if each[1] < 0]
    return supported[:_TARGETS_A_SIDE] + opposed[-_TARGETS_A_SIDE:]


def _draw_holder(
    axes: Axes, holder: str, targets: Sequence[tuple[str, float]], bars: int, reach: float
) -> None:
    for row, (target, score) in enumerate(targets):
        supports = score > 0
        axes.barh(row, score, height=0.7, color=_SUPPORTS if supports else _OPPOSES)
        # A label lies on the side of the axis that its bar leaves free.
        x, side = (-0.02 * reach, "right") if supports else (0.02 * reach, "left")
        axes.text(x, row, _label(target), ha=side, va="center", fontsize=9, parse_math=False)
    axes.axvline(0, color="0.3", linewidth=0.8)
    axes.set(xlim=(-1.05 * reach, 1.05 * reach), ylim=(bars - 0.4, -0.6), yticks=[])
    axes.set_xlabel("← opposes          summed attitude          supports →", fontsize=9, color="0.3")
    axes.set_title(f"\n{_label(holder)}", fontweight="bold", parse_math=False)
    axes.spines[["left", "right", "top"]].set_visible(False)


def _label(text: str) -> str:
    """Without emoji, which the font lacks."""
    drawable = "".join(each for each in text if unicodedata.category(each) not in ("So", "Cf", "Cc"))
    return textwrap.shorten(drawable, _LABEL_WIDTH, placeholder="…")
