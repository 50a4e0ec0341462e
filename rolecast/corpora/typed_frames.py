"""Reads frames typed one sentence a line, with phrases quoted instead of offsets.

Il fait peur aux chats. | peur scare.01 ; LV fait ; ARG0 Il ; ARG1 aux chats
"""

import re

from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets
from rolecast_core.rolesets import allows, rolesets

_ROLE = re.compile(r"LV|ARG[0-5]|ARGM-[A-Z]{3}")


def parse_typed_line(line: str, id_: str) -> OffsetDocument:
    """Raises ValueError with the cause."""
    text, *frames = (part.strip() for part in line.split("|"))
    return OffsetDocument(id=id_, text=text, frames=tuple(_frame(frame, text) for frame in frames))


def _frame(typed: str, text: str) -> OffsetFrame:
    (word, roleset), *phrases = (_two_parts(part) for part in typed.split(";"))
    if roleset not in rolesets():
        raise ValueError(f"there is no roleset {roleset}")
    predicate, *others = _occurrences(word, text)
    if others:
        raise ValueError(f"the predicate “{word}” occurs twice")
    taken, arguments, light_verb = [predicate], [], None
    for role, phrase in phrases:
        if not _ROLE.fullmatch(role) or not allows(roleset, role):
            raise ValueError(f"{roleset} has no {role}")
        free = [at for at in _occurrences(phrase, text) if all(at[1] <= a or b <= at[0] for a, b in taken)]
        if not free:
            raise ValueError(f"“{phrase}” overlaps another part of its frame")
        span = min(free, key=lambda at: abs(at[0] - predicate[0]))
        taken.append(span)
        if role == "LV":
            light_verb = span
        else:
            arguments.append(OffsetArgument(role=role, span=span, head=span))
    return OffsetFrame(
        predicate=predicate, light_verb=light_verb, roleset=roleset, arguments=tuple(arguments)
    )


def _two_parts(part: str) -> tuple[str, str]:
    first, _, rest = part.strip().partition(" ")
    if not rest:
        raise ValueError(f"“{part.strip()}” needs a roleset or a phrase after it")
    return first, rest.strip()


def _occurrences(phrase: str, text: str) -> list[Offsets]:
    """As whole words or, failing that, inside one, as "sais" is in "jsais"."""
    whole = rf"(?<!\w){re.escape(phrase)}" + (r"(?!\w)" if phrase[-1].isalnum() else "")
    found = list(re.finditer(whole, text)) or list(re.finditer(re.escape(phrase), text))
    if not found:
        raise ValueError(f"“{phrase}” is not in the sentence")
    return [match.span() for match in found]
