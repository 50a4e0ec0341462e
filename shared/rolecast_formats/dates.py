"""Dates as platforms, spreadsheets and newspapers write them, in ISO 8601."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from rolecast_formats.read_options import DateOrder

_MONTHS = (
    *("jan(?:v|vier|uary)?", "f[eé][vb](?:r|rier|ruary)?", "mar(?:s|ch)?", "a[vp]r(?:il)?", "ma[iy]"),
    *("ju(?:in|ne?)", "jui?l(?:l|let|y)?", "ao[uû]t?|aug(?:ust)?", "sep(?:t|tembre|tember)?"),
    *("oct(?:obre|ober)?", "nov(?:embre|ember)?", "d[eé]c(?:embre|ember)?"),
)
_WHICH_MONTH = re.compile("|".join(f"({month})" for month in _MONTHS))
_MONTH, _DAY = f"(?P<m>{'|'.join(_MONTHS)})", r"(?P<d>\d\d?)(?:er|st|nd|rd|th)?"
_NUMBERS = re.compile(r"(?<![\d/.-])(?P<d>\d\d?)([/.-])(?P<m>\d\d?)\2(?P<y>\d{4}|\d\d)(?!\d)")
_LAYOUTS = (
    re.compile(rf"^\w{{3}} {_MONTH} {_DAY}(?P<time> [\d:]{{8}}(?: \S+)?) (?P<y>\d{{4}})$"),
    re.compile(r"(?<!\d)(?P<y>\d{4})[/.-](?P<m>\d\d?)[/.-](?P<d>\d\d?)(?!\d)"),
    _NUMBERS,
    re.compile(rf"(?<!\d){_DAY}[\s-]+{_MONTH}\.?[\s,-]+(?P<y>\d{{4}}|(?<=-)\d\d|\d\d$)(?!\d)"),
    re.compile(rf"\b{_MONTH}\.?\s+{_DAY},?\s+(?P<y>\d{{4}})(?!\d)"),
    re.compile(rf"^{_MONTH}\.?\s+(?P<y>\d{{4}})$"),
)
_TIME = re.compile(
    r"(?:\W+(?:à|at)?\s*|t)(\d\d?)\s?[:h]\s?(\d\d)?(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?\s*(z|utc|gmt)?([+-]\d\d:?\d\d)?"
)
_COUNT = re.compile(r"(\d+)(?:[.,](\d+))?")
_PARTIAL = re.compile(r"[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?")
_EXCEL_ZERO = datetime(1899, 12, 30)


def iso_date(value: object, order: DateOrder = "day-first") -> str | None:
    """None if it is no date. It keeps the precision and the time zone that it was written with."""
    written = str(value).strip()
    if _PARTIAL.fullmatch(written):
        return written
    with suppress(ValueError, OverflowError):
        if count := _COUNT.fullmatch(written):
            return _counted(count[1], count[2] or "0")
        with suppress(ValueError):
            return (datetime if len(written) > 10 else date).fromisoformat(written).isoformat()
        return _spelt(written[:300].lower(), order)
    return None


def possible_orders(value: object) -> tuple[DateOrder, ...]:
    """Both for 03/04/2024, one for 25/03/2024, and none for a date that is not written so."""
    if not isinstance(value, str) or not (found := _NUMBERS.search(value)):
        return ()
    months: dict[DateOrder, str] = {"day-first": found["m"], "month-first": found["d"]}
    return tuple(order for order, month in months.items() if int(month) <= 12)


def _counted(whole: str, fraction: str) -> str | None:
    """Excel's days, a compact date, or Unix time in seconds or thousandths of them."""
    if len(whole) == 5:
        moment = _EXCEL_ZERO + timedelta(int(whole), round(float(f"0.{fraction}") * 86400))
        return moment.isoformat().removesuffix("T00:00:00")
    if len(whole) == 8:
        return date.fromisoformat(whole).isoformat()
    if len(whole) == 14:
        return datetime.fromisoformat(f"{whole[:8]}T{whole[8:]}").isoformat()
    return datetime.fromtimestamp(int(whole[:10]), UTC).isoformat() if len(whole) in (10, 13, 16) else None


def _spelt(written: str, order: DateOrder) -> str | None:
    if not (found := next(filter(None, (layout.search(written) for layout in _LAYOUTS)), None)):
        return None
    parts = found.groupdict()
    year, day = int(parts["y"]), int(parts.get("d", 1))
    year += 0 if year > 99 else 2000 if year < 69 else 1900
    named = _WHICH_MONTH.fullmatch(parts["m"])
    month = (named.lastindex or 0) if named else int(parts["m"])
    if found.re is _NUMBERS and order == "month-first":
        day, month = month, day
    iso = date(year, month, day).isoformat()
    if not (time := _TIME.match(parts.get("time") or written[found.end() :])):
        return iso if "d" in parts else iso[:7]
    hour, minute, second, half, utc, offset = time.groups("")
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    zone = offset or ("Z" if utc else "")
    return datetime.fromisoformat(f"{iso}T{hours:02}:{minute or '00'}:{second or '00'}{zone}").isoformat()
