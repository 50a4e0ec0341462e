from rolecast.assembly import build_stages
from rolecast_core.document import Options, Record
from rolecast_pipeline.pipeline import Pipeline


def test_the_check_knows_whether_a_person_gave_the_english(model_settings):
    stages, asked = build_stages(model_settings), []
    projector = stages.projector

    def watched(batch):
        asked.extend(each.english_given for each in batch if each.labelling)
        return projector(batch)

    watched.models = projector.models
    stages["projector"] = watched
    records = [Record(text="Le chat dort.", english="The cat sleeps."), Record(text="Le chien dort.")]

    Pipeline(stages, 100).label(records, Options())

    assert asked == [True, False]
