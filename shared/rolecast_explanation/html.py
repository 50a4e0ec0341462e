"""An explanation as one HTML file that needs no script and no network."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rolecast_core.document import Document, Frame, Sentence
from rolecast_explanation.account import Account
from rolecast_explanation.meanings import meaning_of

STYLES = Path(__file__).parent / "styles"
"""The web page draws its panels with the same style sheets."""


def html_pieces(accounts: Iterable[Account]) -> Iterator[str]:
    return _TEMPLATES.get_template("explanation.html").generate(accounts=accounts)


def roles_html(document: Document) -> str:
    """A fragment that carries its own style: each frame's roles, marked in the text."""
    return _TEMPLATES.get_template("roles.html").render(document=document)


def _marked(text: str, sentence: Sentence, frame: Frame) -> Iterator[tuple[str | None, str]]:
    """The sentence in pieces, each with its label or None."""
    spans = [(each.start, each.end, each.role) for each in frame.arguments]
    verbs = (frame.predicate, "V"), (frame.light_verb, "LV")
    spans += [(word.start, word.end, label) for word, label in verbs if word]
    reached = sentence.start
    for start, end, label in sorted(spans):
        yield None, text[reached:start]
        # Two arguments can share the token of a contraction.
        yield label, text[max(start, reached) : end]
        reached = max(end, reached)
    yield None, text[reached : sentence.end]


_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).parent / "templates", STYLES]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(marked=_marked, meaning_of=meaning_of)
