"""What was read, for the user to check."""

from collections import Counter
from dataclasses import dataclass, field

_MOST_LINES = 20
_MOST_FIELDS = 500


@dataclass
class Summary:
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    """For each way of reading: its files, its records, and those that lack something."""
    notes: list[str] = field(default_factory=list)
    fields: dict[str, None] = field(default_factory=dict)
    """The names in any record's `meta`."""

    def counting(self, how: str) -> Counter[str]:
        return self.counts.setdefault(how, Counter())

    def add_fields(self, meta: dict[str, object]) -> None:
        if len(self.fields) < _MOST_FIELDS and not meta.keys() <= self.fields.keys():
            self.fields |= dict.fromkeys(meta)

    def lines(self) -> list[str]:
        lines = []
        for how, counts in self.counts.items():
            lacks = "".join(f" {count:,} {lack}." for lack, count in counts.items() if lack != "records")
            lines.append(
                f"Read {counts['records']:,} record{'s' * (counts['records'] != 1)} as {how}.{lacks}"
            )
        lines += dict.fromkeys(self.notes)
        more = len(lines) - _MOST_LINES
        return lines[:_MOST_LINES] + [f"And {more:,} more notes."] * (more > 0)
