"""The page's own files, and what fills its menus. Its policy lets it load and contact nothing else."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import FileResponse

from rolecast_core.document import DEFAULT_LANG, Frozen, TextLang
from rolecast_core.rolesets import Roleset, lemma_of, rolesets
from rolecast_core.schemes import SCHEMES
from rolecast_explanation.html import STYLES
from rolecast_formats.registry import FORMATS

router = APIRouter()

_STATIC = Path(__file__).parents[1] / "page" / "static"
# Named here, because a system's own table can call a script plain text, which browsers then refuse to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
_FILES = {
    file.relative_to(folder).as_posix(): file
    for folder in (_STATIC, STYLES)
    for file in folder.rglob("*")
    if file.suffix in _MEDIA_TYPES
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_ROLESETS_LISTED = 40


class RolesetList(Frozen):
    rolesets: tuple[Roleset, ...]
    modifiers: dict[str, str]
    """The roles that any predicate of the language takes, with their meanings."""


class Format(Frozen):
    name: str
    suffix: str
    description: str


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return await static_file("index.html")


@router.get("/static/{name:path}", include_in_schema=False)
async def static_file(name: str) -> FileResponse:
    if name not in _FILES:
        raise HTTPException(404)
    return FileResponse(_FILES[name], headers=_HEADERS, media_type=_MEDIA_TYPES[_FILES[name].suffix])


@router.get("/v1/rolesets", tags=["Look-ups"])
def find_rolesets(
    q: Annotated[
        str,
        Query(max_length=100, description="An English lemma, or how a roleset begins.", examples=["support"]),
    ],
    lang: TextLang = DEFAULT_LANG,
) -> RolesetList:
    """Rolesets of the PropBank frame files, the closest first."""
    scheme = SCHEMES[lang]
    known = rolesets().values() if scheme.has_rolesets else ()
    wanted = q.strip().lower().replace(" ", "_")
    found = [each for each in known if each.id.lower().startswith(wanted) or wanted in each.aliases]
    found.sort(key=lambda each: (lemma_of(each.id) != wanted, wanted not in each.aliases, each.id))
    return RolesetList(rolesets=tuple(found[:_ROLESETS_LISTED]), modifiers=dict(scheme.roles))


@router.get("/v1/formats", tags=["Look-ups"])
def list_formats() -> list[Format]:
    """The output formats."""
    return [Format.model_validate(each, from_attributes=True) for each in FORMATS.values()]
