"""Takes the documents out of the object in which an API wraps them, such as `{"data": [...]}`."""

import json
from typing import Any

from rolecast_formats.columns import names_text
from rolecast_formats.read_options import ReadOptions

WRAPPERS = ("data", "statuses", "tweets", "results", "records", "items", "documents", "feed", "posts")

_ABOUT_THE_PAGE = {"includes", "meta", "search_metadata", "errors", "links", "schema", "__twarc"}
_MOST_SHARED_CHARACTERS = 1000
"""The wrapper's other fields are copied to every document, so they must be short."""


def unwrapped(page: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """None if the object is itself a document."""
    names = [name for name in WRAPPERS if isinstance(page.get(name), list | dict)]
    if not names:
        return [] if page.keys() <= _ABOUT_THE_PAGE and isinstance(page.get("meta"), dict) else None
    name = names[0]
    is_zeeschuimer = page.get("source_platform") in ("twitter.com", "x.com") and not options.text_field
    if len(names) > 1 or is_zeeschuimer or names_text(page, options):
        return None
    if any((field or "").startswith(f"{name}.") for field in (options.text_field, options.id_field)):
        return None
    shared = {key: value for key, value in page.items() if key != name and key not in _ABOUT_THE_PAGE}
    if len(json.dumps(shared)) > _MOST_SHARED_CHARACTERS:
        return None
    users, tweets = _included(page, "users"), _included(page, "tweets")

    def joined(item: dict[str, Any]) -> dict[str, Any]:
        name = users.get(str(item.get("author_id")), {}).get("username")
        is_sound = isinstance(name, str) and len(name) <= _MOST_SHARED_CHARACTERS
        item = shared | ({"author": {"username": name}} if is_sound else {}) | item
        match item.get("referenced_tweets"):
            case [{"type": "retweeted", "id": str(id_)} as retweeted, *others] if id_ in tweets:
                item["referenced_tweets"] = [retweeted | tweets[id_], *others]
        return item

    items = page[name] if isinstance(page[name], list) else [page[name]]
    return [joined(item) if isinstance(item, dict) else item for item in items]


def _included(page: dict[str, Any], kind: str) -> dict[str, dict[str, Any]]:
    """Version 2 of Twitter's API lists the accounts and the retweeted tweets apart, by id."""
    listed = includes.get(kind) if isinstance(includes := page.get("includes"), dict) else None
    return (
        {str(each.get("id")): each for each in listed if isinstance(each, dict)}
        if isinstance(listed, list)
        else {}
    )
