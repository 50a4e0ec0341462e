"""A stage that the product does not know: this package, and one row. Run, it is the command line."""

import re

from rolecast_core.document import Word
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import TextRequest, TracedText
from rolecast_core.trace import SentenceTrace, supplied
from rolecast_pipeline.table import STAGES, StageRow


class SecondWord:
    """Takes the second word for a predicate between two arguments."""

    def __init__(self, lang):
        self.models = {"labeller": f"second-word-{lang}"}

    def __call__(self, batch):
        return [TracedText(sentences=(_trace(request.text),)) for request in batch]


def _trace(text):
    words = tuple(
        Word(id=at, form=word[0], lemma=word[0], norm=word[0], upos="X", feats="_", head=0 if at == 2 else 2,
             deprel="dep", start=word.start(), end=word.end())
        for at, word in enumerate(re.finditer(r"\w+", text), 1)
    )  # fmt: skip
    arguments = tuple(
        RoleSpan(role=role, start=start, end=end, head=start)
        for role, start, end in (("ARG0", 0, 1), ("ARG1", 2, len(words)))
    )
    evoker = Evoker(predicate=1, roleset="support.01")
    frame = SpanFrame(evoker=evoker, arguments=arguments)
    return SentenceTrace(words=words, predicates=(supplied(frame, "It is the second word."),))


if __name__ == "__main__":
    STAGES["second-word"] = StageRow(
        "second-word", TextRequest, TracedText, {"text"}, {"words", "frames"},
        "support.added_stage:SecondWord", ("lang",), lang="fr", method="projection",
    )  # fmt: skip

    from rolecast.cli.main import main

    main()
