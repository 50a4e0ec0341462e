"""French contractions, split as Universal Dependencies splits them."""

_ALWAYS = {
    "au": ("à", "le"),
    "aux": ("à", "les"),
    "auquel": ("à", "lequel"),
    "auxquels": ("à", "lesquels"),
    "auxquelles": ("à", "lesquelles"),
    "duquel": ("de", "lequel"),
    "desquels": ("de", "lesquels"),
    "desquelles": ("de", "lesquelles"),
}
_BY_CONTEXT = {"du": ("de", "le"), "des": ("de", "les")}


def depends_on_context(form: str) -> bool:
    """ "des" is an article in "des amis viennent", and "de les" in "la liste des amis"."""
    return form.lower() in _BY_CONTEXT


def words_of(form: str, contracted: bool) -> tuple[str, ...]:
    parts = _ALWAYS.get(form.lower()) or (_BY_CONTEXT.get(form.lower()) if contracted else None)
    if parts is None:
        return (form,)
    preposition, article = parts
    return (
        preposition.upper() if form.isupper() else preposition.title() if form.istitle() else preposition,
        article,
    )
