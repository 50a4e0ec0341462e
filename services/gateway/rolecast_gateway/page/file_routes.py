"""Serves the page's own files. Its policy lets it load and contact nothing else."""

from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from rolecast_explanation.html import STYLES

router = APIRouter(include_in_schema=False)

_STATIC = Path(__file__).parent / "static"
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


@router.get("/")
async def page() -> FileResponse:
    return await static_file("index.html")


@router.get("/static/{name:path}")
async def static_file(name: str) -> FileResponse:
    if name not in _FILES:
        raise HTTPException(404)
    return FileResponse(_FILES[name], headers=_HEADERS, media_type=_MEDIA_TYPES[_FILES[name].suffix])
