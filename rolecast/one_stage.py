"""A parser and a labeller on a model of their own, as one stage."""

from collections.abc import Sequence

from rolecast_core.document import Lang, Record
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import TextRequest, TracedText
from rolecast_models.folder import SHIPPED_FAST, ModelFolder
from rolecast_models.model import Model
from rolecast_parser.parser import Parser
from rolecast_pipeline.routes import by_labeller
from rolecast_pipeline.tracing import Stages
from rolecast_srl.labeller import Labeller


class OneStage:
    def __init__(self, parser: Parser, labeller: Labeller, lang: Lang) -> None:
        self.models = parser.models
        self._stages = Stages({"parser": parser, "labeller": labeller})
        self._trace = by_labeller(lang, "labeller")

    def __call__(self, batch: Sequence[TextRequest]) -> Sequence[TracedText]:
        return self._trace(self._stages, [Record(text=each.text, words=each.words) for each in batch], {})


def fast(settings: Settings) -> OneStage:
    folder = ModelFolder.open(settings.fast_model_dir or SHIPPED_FAST)
    if folder.manifest.body is None:
        raise ModelError(
            f"{folder.path} is not distilled. Make a fast model of it with `rolecast train --distil`."
        )
    model = Model(folder, settings)
    return OneStage(Parser(model), Labeller(model, "fr"), "fr")
