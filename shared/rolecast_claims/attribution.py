"""What the user knows and the text does not say: who wrote it, and which names are one."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from pydantic import Field, field_validator

from rolecast_core.document import Document, Frozen, Record
from rolecast_core.errors import BadInput

USUAL_AUTHOR_FIELDS = ("author", "auteur", "screen_name", "user.screen_name", "username", "author.username")
Item = TypeVar("Item", Record, Document)


class UnknownAuthorField(BadInput, code="unknown-author-field"):
    """The field that should hold the author is not there."""


def name_key(spelling: str) -> str:
    """The same for "Les Verts", "#LesVerts" and "@les_verts"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", spelling).casefold()))


class Attribution(Frozen):
    """It changes how results are written, never how they are labelled."""

    author_field: str | None = Field(
        default=None,
        description="The field of `meta` that names the author. A usual one is found without it.",
    )
    aliases: dict[str, tuple[str, ...]] = Field(
        default={}, description="Each entity with its other spellings."
    )

    @field_validator("aliases")
    @classmethod
    def _is_unambiguous(cls, aliases: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        index_aliases(aliases)
        return aliases

    @cached_property
    def entities(self) -> dict[str, str]:
        """By the `name_key` of each spelling."""
        return index_aliases(self.aliases)

    def lists(self, name: str) -> bool:
        return name_key(name) in self.entities

    def entity(self, name: str) -> str:
        """The alias table's entity for a name, or else the name without its @ or #."""
        listed = self.entities and (self.entities.get(name_key(name)) or self._by_surname(name.split()))
        return listed or " ".join(name.split()).lstrip("@#")

    def _by_surname(self, words: list[str]) -> str | None:
        """A first name or an initial may come before an alias, unless the entity has another first name."""
        for cut in range(1, len(words)):
            first_name, surname = name_key("".join(words[:cut])), name_key("".join(words[cut:]))
            # An entity that is its own only alias is one that the user keeps apart.
            if (entity := self.entities.get(surname)) and self.aliases[entity] != (entity,):
                known = name_key(entity).removesuffix(surname)
                if not known or known == name_key(entity) or known.startswith(first_name):
                    return entity
        return None

    def author(self, document: Document) -> str | None:
        if document.author and not self.author_field:
            return self.entity(document.author)
        fields = dict(_fields(document.meta))
        wanted = (self.author_field.strip().casefold(),) if self.author_field else USUAL_AUTHOR_FIELDS
        names = (str(fields[field]).strip() for field in wanted if fields.get(field) is not None)
        return next((self.entity(name) for name in names if name not in ("", "NA", "[deleted]")), None)

    def check(self, meta: Mapping[str, Any]) -> None:
        """A mistyped field would leave every opinion without its holder, so it is refused."""
        fields = dict(_fields(meta))
        if self.author_field and self.author_field.strip().casefold() not in fields:
            found = f"Its other fields are: {', '.join(fields)}." if fields else "It has no other field."
            raise UnknownAuthorField(f"The input has no author field named {self.author_field!r}. {found}")

    def checked(self, items: Iterable[Item]) -> Iterator[Item]:
        """The same items, once the first sound one has passed `check`."""
        is_checked = False
        for item in items:
            if not (is_checked or item.error):
                self.check(item.meta)
                is_checked = True
            yield item


def index_aliases(aliases: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    entities: dict[str, str] = {}
    for entity, spellings in aliases.items():
        for spelling in (entity, *spellings):
            if (key := name_key(spelling)) and entities.setdefault(key, entity) != entity:
                raise ValueError(f"{spelling!r} is an alias of both {entities[key]!r} and {entity!r}.")
    return entities


def _fields(meta: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in meta.items():
        path = prefix + name.strip().casefold()
        if isinstance(value, Mapping):
            yield from _fields(value, f"{path}.")
        else:
            yield path, value
