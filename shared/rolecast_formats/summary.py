"""What was read, for the user to check."""

from collections import Counter, defaultdict

_MOST_LINES = 20
_MOST_FIELDS = 500


class Summary:
    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each way of reading: its records, and those that lack something."""
        self.notes: list[str] = []
        self.fields: dict[str, None] = {}
        """The names in any record's `meta`."""

    def add_fields(self, meta: dict[str, object]) -> None:
        if len(self.fields) < _MOST_FIELDS and not meta.keys() <= self.fields.keys():
            self.fields |= dict.fromkeys(meta)

    def lines(self) -> list[str]:
        lines = []
        for how, counts in self.counts.items():
            lacks = "".join(f" {count:,} {lack}." for lack, count in counts.items() if lack != "records")
            records = counts["records"]
            lines.append(f"Read {records:,} record{'s' * (records != 1)} as {how}.{lacks}")
        lines += dict.fromkeys(self.notes)
        more = len(lines) - _MOST_LINES
        return lines[:_MOST_LINES] + [f"And {more:,} more notes."] * (more > 0)
