"""Every stage, declared once. Its URL, its service, its readiness and its contract test follow."""

from dataclasses import dataclass
from typing import Literal

from rolecast_core import stages
from rolecast_core.document import Method, TextLang
from rolecast_core.trace import Translation

Layer = Literal["text", "words", "english", "english frames", "links", "frames"]


@dataclass(frozen=True)
class StageRow(stages.Contract):
    needs: set[Layer]
    gives: set[Layer]
    built_by: str
    """`module:callable`. It is imported only by a process that runs the stage."""
    built_from: tuple[Literal["settings", "model", "lang"], ...] = ("settings",)
    """The callable's arguments. A process has one base model, which its stages share."""
    lang: TextLang | None = None
    """Set if it reads one language only."""
    method: Method | None = None
    """Set if, alone, it is this method for its language. It then answers a TextRequest with a TracedText."""


_ROWS = (
    StageRow(
        "parser", stages.ParseRequest, stages.Parse, {"text"}, {"words"},
        "rolecast_parser.parser:Parser", ("model",),
    ),
    StageRow(
        "translator", stages.TranslationRequest, Translation, {"words"}, {"english"},
        "rolecast_translator.translator:Translator",
    ),
    StageRow(
        "english-srl", stages.LabelRequest, stages.Labelling, {"words"}, {"english frames"},
        "rolecast_srl.labeller:Labeller", ("model", "lang"), lang="en",
    ),
    StageRow(
        "french-srl", stages.LabelRequest, stages.Labelling, {"words"}, {"frames"},
        "rolecast_srl.labeller:Labeller", ("model", "lang"), lang="fr",
    ),
    StageRow(
        "aligner", stages.AlignRequest, stages.Alignment, {"words", "english"}, {"links"},
        "rolecast_aligner.aligner:Aligner", ("model",),
    ),
    StageRow(
        "projector", stages.ProjectRequest, stages.Projection, {"english frames", "links"}, {"frames"},
        "rolecast_projector.projector:Projector", (),
    ),
    StageRow(
        "fast", stages.TextRequest, stages.TracedText, {"text"}, {"words", "frames"},
        "rolecast.one_stage:fast", lang="fr", method="fast",
    ),
    StageRow(
        "hindi-english", stages.TextRequest, stages.TracedText, {"text"}, {"words", "frames"},
        "rolecast.hindi_stage:load", lang="hi-en", method="direct",
    ),
)  # fmt: skip

STAGES = {row.name: row for row in _ROWS}
