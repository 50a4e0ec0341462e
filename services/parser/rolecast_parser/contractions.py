"""Splits contractions as Universal Dependencies does."""

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import TargetLanguage


def depends_on_context(form: str, lang: Lang) -> bool:
    language = LANGUAGES[lang]
    return isinstance(language, TargetLanguage) and form.lower() in language.ambiguous_contractions


def words_of(form: str, contracted: bool, lang: Lang) -> tuple[str, ...]:
    """`contracted` is the parser's verdict, which counts only for an ambiguous form."""
    language = LANGUAGES[lang]
    parts = language.contractions.get(form.lower()) if isinstance(language, TargetLanguage) else None
    if parts is None or (depends_on_context(form, lang) and not contracted):
        return (form,)
    first, *rest = parts
    return (first.upper() if form.isupper() else first.title() if form.istitle() else first, *rest)
