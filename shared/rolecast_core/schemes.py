"""The roles that each language's frames can have, and what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass

from rolecast_core.document import TextLang

MODIFIERS = {
    "ARGM-TMP": "when",
    "ARGM-LOC": "where",
    "ARGM-MNR": "how",
    "ARGM-CAU": "cause",
    "ARGM-PRP": "purpose",
    "ARGM-DIR": "direction",
    "ARGM-EXT": "extent",
    "ARGM-NEG": "negation",
    "ARGM-MOD": "modal",
    "ARGM-ADV": "other adverbial",
    "ARGM-DIS": "discourse marker or vocative",
    "ARGM-COM": "companion",
    "ARGM-GOL": "goal or beneficiary",
    "ARGM-PRD": "secondary predication",
    "ARGM-REC": "reciprocal or reflexive",
    "ARGM-ADJ": "modifier of a noun predicate",
    "ARGM-CXN": "part of a construction",
    "ARGM-LVB": "light verb",
    "ARGM-PRR": "noun of a light verb",
    "ARGA": "causer of the action",
}

_SHARED_MODIFIERS = ("DIR", "LOC", "MNR", "EXT", "TMP", "REC", "PRP", "CAU", "DIS", "ADV", "NEG")
HINDI_ROLES = {
    "ARG0": "agent or experiencer",
    "ARG1": "patient or theme",
    "ARG2": "recipient or beneficiary",
    "ARG2-ATTR": "attribute or quality",
    "ARG2-LOC": "place that the verb requires",
    "ARG2-GOL": "destination or goal",
    "ARG2-SOU": "source",
    "ARG3": "instrument",
    "ARGA": MODIFIERS["ARGA"],
    "ARGM-PRX": "noun or adjective of a complex predicate",
} | {f"ARGM-{name}": MODIFIERS[f"ARGM-{name}"] for name in _SHARED_MODIFIERS}
"""Hindi PropBank's."""


@dataclass(frozen=True)
class Scheme:
    language: str
    has_rolesets: bool
    roles: Mapping[str, str]
    """Those that any predicate takes. A roleset adds its numbered ones."""


SCHEMES: dict[TextLang, Scheme] = {
    "fr": Scheme("French", has_rolesets=True, roles=MODIFIERS),
    "en": Scheme("English", has_rolesets=True, roles=MODIFIERS),
    "hi-en": Scheme("Hindi-English", has_rolesets=False, roles=HINDI_ROLES),
}
