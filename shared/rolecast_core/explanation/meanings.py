"""What each role means."""

from rolecast_core.rolesets import base_role, rolesets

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
_PREFIXES = {"R-": "refers to: ", "C-": "continues: "}


def meaning_of(roleset: str, label: str) -> str | None:
    """Of a role, or of V. Numbered roles mean what the frame files say for this roleset."""
    known = rolesets().get(roleset)
    meanings = {**MODIFIERS, "LV": "light verb"} | ({"V": known.meaning, **known.roles} if known else {})
    meaning = meanings.get(base_role(label))
    return meaning and _PREFIXES.get(label[:2], "") + meaning
