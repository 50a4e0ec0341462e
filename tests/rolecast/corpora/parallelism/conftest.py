import pytest

from rolecast_core.document import Link
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_formats.bilingual import SentencePair, Side
from support.built import words


def side(clause, roleset, source, roles):
    """From "subject verb [object]", or from the descriptions of words around a predicate that is second."""
    if "/" not in clause:
        tags = ("NOUN/2/nsubj", "VERB/0/root", "NOUN/2/obj")
        clause = " ".join(f"{form}/{tag}" for form, tag in zip(clause.split(), tags, strict=False))
    parsed = words(clause)
    text = " ".join(word.form for word in parsed)
    arguments = tuple(
        RoleSpan(role=role, start=at, end=at + 1, head=at) for role, at in roles.items() if at < len(parsed)
    )
    frames = (
        [SpanFrame(evoker=Evoker(predicate=1, roleset=roleset, source=source), arguments=arguments)]
        if roleset
        else []
    )
    return Side(text=text, words=parsed, frames=tuple(locate(each, parsed, text) for each in frames))


@pytest.fixture(scope="session")
def pair():
    """Builds a pair. Unless told otherwise, the words are linked in order and the frame is projected."""
    usual = {"ARG0": 0, "ARG1": 2}

    def build(
        english,
        roleset,
        french,
        french_roleset=...,
        *,
        links=None,
        score=0.95,
        source="projected",
        roles=usual,
        french_roles=usual,
    ):
        english = side(english, roleset, "model", roles)
        french = side(french, roleset if french_roleset is ... else french_roleset, source, french_roles)
        in_order = [(at, at) for at in range(min(len(english.words), len(french.words)))]
        return SentencePair(
            id="1",
            method="projection",
            sentence_index=0,
            start=0,
            end=len(french.text),
            french=french,
            english=english,
            links=tuple(
                Link(english=a, french=b, score=score) for a, b in (in_order if links is None else links)
            ),
        )

    return build
