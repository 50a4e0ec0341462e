"""The text of Word files, PDFs, subtitles, IRaMuTeQ corpora and hard-wrapped pages."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby, pairwise
from typing import IO

from rolecast_formats.errors import NoText
from rolecast_formats.markup import unescaped
from rolecast_formats.platforms import Shape
from rolecast_formats.rows import Row, Table, table_of
from rolecast_formats.source import Line, check_whole, unless_damaged

STARRED_LINE = re.compile(r"\s*(?:\*{4}\s+\*[^\s_]+_|(?:\*{4}|\d{4})(?:\s+\*\w\S*)+\s*$)")
CUE_TIMES = re.compile(r"\s*(?:\d+:)?\d\d?:\d\d[.,]\d+ *--> *\d")
_CUE_MARKUP = re.compile(r"</?(?:[a-zA-Z]|\d+:)[^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]*)>")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page|p\.)? ?\d{1,4}(?: ?(?:/|sur|of) ?\d+)?[ –—-]*")
_ENDS_SENTENCE = re.compile(r"[.!?…:»\"”)]$")
_GOES_ON = re.compile(r"(?:[,’']|\b(?:l[ae]s?|de?s?|du|une?|et|à|aux?|en|par|pour|que|qui|M\.|Mme))$")
_OPENS_ITEM = re.compile(r"[•▪◦‣*–—-]\s|\w\)\s")
_CUT_WORD = re.compile(r"(?<!\w)(\w+)(?:[\x02\ufffe\xad]\n?|-\n)(\w+)")
_KEEPS_HYPHEN = re.compile(
    r"(?i:peut|porte|vice|ex|non|anti|demi|rendez|après|avant|celui|celle|ceux|week|outre|là|à|t|\d+)-.*"
    r"|.*-(?:t|ils?|elles?|on|nous|vous|je|moi|mêmes?|là|à|dessus|dessous|delà|[A-ZÉÎ\d].*)"
)
_PDFIUM = threading.Lock()
"""It is not safe in two threads at once."""


def word_text(file: IO[bytes]) -> str:
    """The body's paragraphs and cells, with tracked changes accepted."""
    import docx

    with unless_damaged("a Word document"):
        paragraphs = docx.Document(file).element.body.xpath(
            ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
        )
        runs = "w:r | *[not(self::w:del or self::w:moveFrom)]/w:r | w:hyperlink/w:ins/w:r | w:sdt/*/w:r"
        texts = ("".join(run.text for run in paragraph.xpath(runs)).strip() for paragraph in paragraphs)
        return "\n\n".join(filter(None, texts))


def pdf_text(file: IO[bytes]) -> tuple[str, int]:
    """Without page numbers and running heads. Also how many pages have no text."""
    import pypdfium2

    pages, size = [], 0
    with _PDFIUM, unless_damaged("a PDF"), closing(pypdfium2.PdfDocument(file)) as document:
        for page in document:
            text = page.get_textpage().get_text_range()
            page.close()
            check_whole(size := size + len(text))
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
    edges = Counter(key for page in pages for key in {_unnumbered(line) for line in page[:2] + page[-2:]})
    for page in pages:
        for edge in (0, 0, -1, -1):
            is_running = len(page) > 1 and edges[_unnumbered(page[edge])] > max(1, len(pages) / 3)
            if page and ((is_running and not page[edge].endswith(".")) or _PAGE_NUMBER.fullmatch(page[edge])):
                del page[edge]
    if not any(pages):
        raise NoText("The file is a scanned PDF with no text. Run it through OCR first.")
    return unwrapped([line for page in pages for line in page]), pages.count([])


def _unnumbered(line: str) -> str:
    return re.sub(r"\d+", "", line)


def subtitle_text(lines: Iterable[str]) -> str:
    """The cues run on, and each new speaker starts a paragraph."""
    pieces: list[str] = []
    voice, above, in_cue, is_automatic = None, "", False, False
    for line in lines:
        if CUE_TIMES.match(line) or not line.strip("\n") or (line.isspace() and not CUE_TIMES.match(above)):
            if in_cue and CUE_TIMES.match(line) and above.strip().isdigit():
                pieces.pop()  # A cue's number, with no empty line before it.
            in_cue = bool(line.strip())
        elif in_cue and (words := unescaped(_CUE_MARKUP.sub("", line)).strip()):
            speaker = found[1] if (found := _VOICE.search(line)) else voice
            is_turn = speaker != voice or words.startswith(("- ", "– ", "— "))
            # Automatic captions show each line again above the next.
            is_automatic = is_automatic or "><c>" in line
            if not (is_automatic and pieces and CUE_TIMES.match(above) and pieces[-1].strip() == words):
                pieces.append(("\n\n" if is_turn else " ") + words)
            voice = speaker
        above = line
    return "".join(pieces).strip()


def paragraphs(lines: Iterable[Line]) -> Iterator[str]:
    for is_empty, group in groupby(lines, lambda line: not line.text.strip()):
        if not is_empty:
            yield " ".join(line.strip() for line in bounded(group))


def bounded(lines: Iterable[Line]) -> Iterator[str]:
    size = 0
    for line in lines:
        check_whole(size := size + len(line.text))
        yield line.text


def whole_text(lines: list[str]) -> str:
    return unwrapped(lines) if is_wrapped(lines) else "".join(lines).strip()


def is_wrapped(lines: Sequence[str]) -> bool:
    """Many lines stop in mid-sentence just where the next word would not have fitted."""
    lines = [line.rstrip() for line in lines]
    width = _width(lines)
    cuts = sum(
        following[:1].islower()
        and len(line) + len(following.split()[0]) >= 0.9 * width
        and not _ENDS_SENTENCE.search(line)
        for line, following in pairwise(lines)
    )
    ends = sum(line.endswith((".", "!", "?", "»")) for line in lines)
    return 35 <= width <= 130 and cuts >= max(2, 0.3 * sum(map(bool, lines))) and ends >= max(1, cuts / 20)


def unwrapped(lines: Sequence[str]) -> str:
    """A short line ends its paragraph, unless its sentence plainly goes on."""
    whole = "\n".join(line.strip() for line in lines)
    compounds = set(re.findall(r"(?<!\w)\w+-\w+", whole))

    def mended(cut: re.Match[str]) -> str:
        compound = f"{cut[1]}-{cut[2]}"
        return compound if compound in compounds or _KEEPS_HYPHEN.fullmatch(compound) else cut[1] + cut[2]

    width, pieces = _width(lines), []
    for line, following in pairwise([*_CUT_WORD.sub(mended, whole).split("\n"), ""]):
        is_full = len(line) + len(following.partition(" ")[0]) >= 0.8 * width
        goes_on = is_full or following[:1].islower() or _GOES_ON.search(line[-8:])
        if line:
            pieces += [line, " " if following and goes_on and not _OPENS_ITEM.match(following) else "\n\n"]
    return "".join(pieces[:-1])


def _width(lines: Sequence[str]) -> int:
    lengths = sorted(len(line) for line in lines if line.strip())
    return lengths[len(lengths) * 9 // 10] if lengths else 0


def iramuteq_table(lines: Iterable[Line]) -> Table:
    return table_of(_starred_texts(lines), lambda row: row.fields["text"], Shape("IRaMuTeQ"))


def _starred_texts(lines: Iterable[Line]) -> Iterator[Row]:
    opener = Line(1, "")

    def opened_by(line: Line) -> Line:
        nonlocal opener
        opener = line if line.text.lstrip().startswith("****") or STARRED_LINE.match(line.text) else opener
        return opener

    for (number, stars), group in groupby(lines, opened_by):
        body = bounded(line for line in group if not (stars and line.number == number))
        variables = dict(each.lstrip("*").partition("_")[::2] for each in stars.split()[1:])
        fields = {"*text" if name == "text" else name: value for name, value in variables.items()}
        text = whole_text(["\n" if line.startswith("-*") else line for line in body])
        yield Row(f"Line {number}", fields | {"text": text})
