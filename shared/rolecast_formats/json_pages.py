"""Takes the documents out of the object in which an API wraps them, such as `{"data": [...]}`."""

import json
from typing import Any

from rolecast_formats.columns import names_text
from rolecast_formats.read_options import ReadOptions

WRAPPERS = ("data", "statuses", "tweets", "results", "records", "items", "documents")

_ABOUT_THE_PAGE = ("includes", "meta", "search_metadata", "errors", "links", "schema", "__twarc")
_MOST_SHARED_CHARACTERS = 1000
"""The wrapper's other fields are copied to every document, so they must be short."""


def unwrapped(page: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """None if the object is itself a document."""
    names = [name for name in WRAPPERS if isinstance(page.get(name), list | dict)]
    if len(names) != 1 or names_text(page, options):
        return None
    [name] = names
    if any((field or "").startswith(f"{name}.") for field in (options.text_field, options.id_field)):
        return None
    shared = {key: value for key, value in page.items() if key not in (name, *_ABOUT_THE_PAGE)}
    if len(json.dumps(shared)) > _MOST_SHARED_CHARACTERS:
        return None
    authors = _authors(page)
    items = page[name] if isinstance(page[name], list) else [page[name]]
    return [
        shared | authors.get(str(item.get("author_id")), {}) | item if isinstance(item, dict) else item
        for item in items
    ]


def _authors(page: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Version 2 of Twitter's API gives a tweet only its author's id, and lists the accounts apart."""
    match page:
        case {"includes": {"users": list(users)}}:
            return {
                str(user["id"]): {"author": {"username": name}}
                for user in users
                if isinstance(user, dict) and "id" in user
                if isinstance(name := user.get("username"), str) and len(name) <= _MOST_SHARED_CHARACTERS
            }
    return {}
