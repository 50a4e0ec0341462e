"""Reads a data file's lines."""

from pathlib import Path

from rolecast_core.errors import BadInput


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """Those that are not blank, without outer spaces. Only a line feed ends one: JSON may hold U+2028."""
    lines = enumerate(read_text(path).split("\n"), 1)
    return [(number, line.strip(" \N{NO-BREAK SPACE}")) for number, line in lines if line.strip()]
