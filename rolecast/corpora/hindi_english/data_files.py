"""Tells the data files apart by their names, and reads their lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from rolecast_core.document import Frozen
from rolecast_core.errors import BadInput

Line = TypeVar("Line", bound=Frozen)


class DataFiles:
    def __init__(self, given: Sequence[Path]) -> None:
        """A folder stands for the files in it, less the hidden ones that macOS and editors leave."""
        found = (file for path in given for file in (sorted(path.glob("[!.]*")) if path.is_dir() else [path]))
        self._paths = dict.fromkeys(file for file in found if not file.is_dir())

    def named(self, *patterns: str) -> list[Path]:
        return [path for path in self._paths if any(Path(path.name.lower()).match(each) for each in patterns)]

    def one(self, pattern: str, what: str) -> Path:
        found = self.named(pattern)
        if len(found) != 1:
            raise BadInput(f"The data must hold one file named {pattern}, with {what}. It has {len(found)}.")
        return found[0]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def numbered_lines(path: Path) -> dict[int, str]:
    """Those that are not blank. Only a line feed ends one: JSON may hold U+2028."""
    return {number: line for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip()}


def json_lines(path: Path, model: type[Line], content: str) -> Iterator[tuple[str, Line]]:
    """Each line's place, for a message about it, and what it holds."""
    if not (lines := numbered_lines(path)):
        raise BadInput(f"{path} holds no {content}.")
    for number, line in lines.items():
        place = f"{path}, line {number}"
        try:
            yield place, model.model_validate_json(line.strip())
        except ValidationError as error:
            fields = " and ".join(f"`{name}`" for name in model.model_fields)
            raise BadInput(f"{place} is not a JSON object with {fields}.") from error
