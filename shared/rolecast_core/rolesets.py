"""The rolesets of the PropBank frame files."""

import gzip
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROLESETS_FILE = Path(__file__).parent / "data" / "rolesets.json.gz"
NUMBERED_ROLES = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5")
SINGLE_FRENCH_ROLES = (*NUMBERED_ROLES, "ARGM-NEG")
"""A French frame has each at most once."""
LIGHT_VERB = "ARGM-LVB"
ENGLISH_ONLY_ROLES = ("V", LIGHT_VERB, "ARGM-PRR", "ARGM-ADJ", "ARGM-CXN")
"""They label pieces of an English predicate, or a noun's adjective, which the French scheme does not."""
_AUXILIARIES = frozenset({"be.03", "have.01", "have.02", "do.01", "get.03", "become.03"})


@dataclass(frozen=True)
class Roleset:
    id: str
    meaning: str
    aliases: list[str]
    """The lemmas that evoke it, such as `give_up`."""
    verbal: bool
    roles: dict[str, str]
    """What each numbered role means: `{"ARG1": "thing understood"}`."""
    functions: dict[str, str]
    """Each numbered role's function tag, such as PAG for an agent or PPT for a patient."""
    framenet: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """Each linked FrameNet frame, with the frame elements that each role may stand for in it."""
    verbnet: list[str] = field(default_factory=list)
    """The linked VerbNet classes."""


@cache
def rolesets() -> dict[str, Roleset]:
    entries = json.loads(gzip.decompress(ROLESETS_FILE.read_bytes()))
    return {entry["id"]: Roleset(**entry) for entry in entries}


def lemma_of(roleset: str) -> str:
    return roleset.rpartition(".")[0]


def base_role(role: str) -> str:
    return role.removeprefix("R-").removeprefix("C-")


def allows(roleset: str, role: str) -> bool:
    """Any roleset takes modifiers, but only the numbered roles that it defines."""
    known = rolesets().get(roleset)
    return base_role(role) not in NUMBERED_ROLES or (known is not None and base_role(role) in known.roles)


def framenet_frames(roleset: str | None) -> tuple[str, ...]:
    """Every FrameNet frame that the frame files link to. Where there are several, they prefer none."""
    known = rolesets().get(roleset or "")
    return tuple(known.framenet) if known else ()


def framenet_roles(roleset: str | None, role: str) -> dict[str, tuple[str, ...]]:
    """By FrameNet frame, the elements that a role may stand for: `{"Killing": ("Cause", "Killer")}`."""
    known, label = rolesets().get(roleset or ""), base_role(role)
    frames = known.framenet if known else {}
    return {frame: tuple(elements[label]) for frame, elements in frames.items() if label in elements}


def is_auxiliary(roleset: str) -> bool:
    """English PropBank gives frames to auxiliaries and light verbs, which have no roles."""
    return roleset in _AUXILIARIES or roleset.endswith(".LV")


@cache
def participant_roles(roleset: str | None) -> tuple[str, tuple[str, ...]]:
    """The actor's role, and the targets' from the most to the least affected, by their function tags."""
    known = rolesets().get(roleset or "")
    if known is None or not known.functions:
        return "ARG0", ("ARG1", "ARG2")

    def tagged(*tags: str) -> list[str]:
        return [role for tag in tags for role, function in sorted(known.functions.items()) if function == tag]

    # For "hate" and "admire", the files tag the one who feels as a patient, and the object as an agent.
    if known.functions.get("ARG0") == "PPT" and tagged("PAG") and "stimulus" not in known.roles["ARG0"]:
        return "ARG0", tuple(tagged("PAG"))
    # With no agent, as in "arrive", "fear" and "be", the first role is the one that the claim is about.
    agents = tagged("PAG") or [role for role in tagged("CAU") if role == "ARG0"]
    actor = (agents or sorted(known.functions))[0]
    targets = tagged("PPT", "GOL", "COM") + ([] if agents else tagged("PRD"))
    return actor, tuple(role for role in dict.fromkeys([*targets, "ARG1"]) if role != actor)
