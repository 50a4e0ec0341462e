"""In words: what each role means, and how a run departed from its method's defaults."""

from rolecast_core.document import Document
from rolecast_core.job import JobStatus
from rolecast_core.rolesets import base_role, rolesets
from rolecast_core.schemes import HINDI_ROLES, MODIFIERS

_PREFIXES = {"R-": "refers to: ", "C-": "continues: "}


def meaning_of(roleset: str | None, label: str) -> str | None:
    """Of a role, or of V. Numbered roles mean what the frame files say for this roleset, if there is one."""
    known = rolesets().get(roleset or "")
    own = {"V": known.meaning, **known.roles} if known else {} if roleset else HINDI_ROLES
    meaning = {**MODIFIERS, "LV": "light verb", **own}.get(base_role(label))
    return meaning and _PREFIXES.get(label[:2], "") + meaning


def departures(run: Document | JobStatus) -> tuple[str, ...]:
    unchecked = ["unchecked"] if run.method == "projection" and not run.checked else []
    floor = [f"minimum confidence {run.min_confidence:g}"] if run.min_confidence else []
    return (*unchecked, *floor)
