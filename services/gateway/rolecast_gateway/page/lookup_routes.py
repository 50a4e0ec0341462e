"""What the page needs to fill its menus: rolesets, roles, formats and a file's columns."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile

from rolecast_core.document import DEFAULT_LANG, Frozen, TextLang
from rolecast_core.rolesets import Roleset, lemma_of, rolesets
from rolecast_core.schemes import SCHEMES
from rolecast_formats.errors import EmptyFile, UnreadableFile, WrongEncoding
from rolecast_formats.preview import Columns, list_columns
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_formats.registry import FORMATS
from rolecast_gateway.dependencies import SettingsDep
from rolecast_gateway.job_submission import UploadRoute
from rolecast_service.limits import takes_upload
from rolecast_service.problems import problems

router = APIRouter(prefix="/v1", tags=["Look-ups"])

_ROLESETS_LISTED = 40


class RolesetList(Frozen):
    rolesets: tuple[Roleset, ...]
    modifiers: dict[str, str]
    """The roles that any predicate of the language takes, with their meanings."""


class Format(Frozen):
    name: str
    suffix: str
    description: str


@router.get("/rolesets")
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


@router.get("/formats")
def list_formats() -> list[Format]:
    """The output formats."""
    return [
        Format(name=each.name, suffix=each.suffix, description=each.description) for each in FORMATS.values()
    ]


@takes_upload
def find_columns(
    file: UploadFile,
    settings: SettingsDep,
    encoding: Annotated[str | None, Form()] = None,
    input_format: Annotated[InputFormat | None, Form()] = None,
) -> Columns:
    """A file's columns, and those that a job would choose. Its start is enough, unless a zip or Parquet."""
    options = ReadOptions(encoding=encoding, input_format=input_format)
    return list_columns(file.file, options, name=file.filename or "", max_bytes=settings.max_upload_bytes)


router.add_api_route(
    "/columns",
    find_columns,
    methods=["POST"],
    responses=problems(UnreadableFile, WrongEncoding, EmptyFile),
    route_class_override=UploadRoute,
)
