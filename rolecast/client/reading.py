"""Turns the server's bytes into typed values."""

from collections.abc import AsyncIterable, AsyncIterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rolecast.client.errors import UnexpectedAnswer

Model = TypeVar("Model", bound=BaseModel)


def read_model(model: type[Model], body: bytes) -> Model:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise UnexpectedAnswer(
            f"The answer is not a {model.__name__}. Is the URL that of a Rolecast gateway?"
        ) from error


async def lines(pieces: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    """Splits at line feeds only, where httpx would also split at the U+2028 of a tweet."""
    begun: list[bytes] = []
    async for piece in pieces:
        *ended, rest = piece.split(b"\n")
        for end in ended:
            yield b"".join((*begun, end))
            begun.clear()
        begun.append(rest)
    if any(begun):
        yield b"".join(begun)
