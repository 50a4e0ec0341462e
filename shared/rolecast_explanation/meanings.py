"""What each role means, in words and in FrameNet's names."""

from rolecast_core.document import framenet_elements
from rolecast_core.rolesets import base_role, framenet_frames, rolesets
from rolecast_core.schemes import HINDI_ROLES, MODIFIERS

_PREFIXES = {"R-": "refers to: ", "C-": "continues: "}


def meaning_of(roleset: str | None, label: str) -> str | None:
    """Of a role, or of V. Numbered roles mean what the frame files say for this roleset, if there is one."""
    known = rolesets().get(roleset or "")
    own = {"V": known.meaning, **known.roles} if known else {} if roleset else HINDI_ROLES
    meaning = {**MODIFIERS, "LV": "light verb", **own}.get(base_role(label))
    return meaning and _PREFIXES.get(label[:2], "") + meaning


def framenet_names(roleset: str | None, label: str) -> tuple[str, ...]:
    """The frames of V, or the frame elements of a role."""
    return framenet_frames(roleset) if label == "V" else framenet_elements(roleset, label)
