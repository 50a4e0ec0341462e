"""Splits contractions as Universal Dependencies does."""

from rolecast_core.languages import TARGET


def depends_on_context(form: str) -> bool:
    return form.lower() in TARGET.ambiguous_contractions


def words_of(form: str, contracted: bool) -> tuple[str, ...]:
    """`contracted` is the parser's verdict, which counts only for an ambiguous form."""
    parts = TARGET.contractions.get(form.lower())
    if parts is None or (depends_on_context(form) and not contracted):
        return (form,)
    first, *rest = parts
    return (first.upper() if form.isupper() else first.title() if form.istitle() else first, *rest)
