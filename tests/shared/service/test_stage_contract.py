"""What holds of every real stage, in process and over HTTP."""

from contextlib import ExitStack
from functools import cache

import pytest

from rolecast.assembly import build_stages, load_stage
from rolecast_core.document import GivenWord, Options, Record
from rolecast_core.errors import TooLarge
from rolecast_core.settings import Settings, url_variable
from rolecast_core.stages import LONGEST_GIVEN_SENTENCE, ParseRequest
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.routes import PROBES
from rolecast_pipeline.table import STAGES
from rolecast_service.remote import RemoteStage
from rolecast_service.stage_app import create_stage_app
from support.threads import serving


@pytest.fixture(scope="module")
def exchanges(model_settings):
    """Each stage's last batch, with its answers, while two sentences were labelled."""
    seen = {}

    class Recording:
        def __init__(self, name, stage):
            self.name, self.stage, self.models = name, stage, {}

        def __call__(self, batch):
            seen[self.name] = (batch, self.stage(batch))
            return seen[self.name][1]

    pipeline = Pipeline(build_stages(model_settings, Recording), model_settings.max_document_chars)
    pipeline.label([Record(text="Marie écrit au maire de Lyon."), Record(text="Il dort.")], Options())
    for row in STAGES.values():
        if row.method:
            records = [Record(text=PROBES[row.lang].text), Record(text="Paul")]
            pipeline.label(records, Options(lang=row.lang, method=row.method))
    return seen


@pytest.fixture(scope="module")
def served(model_settings):
    with ExitStack() as servers:

        @cache
        def url_of(name):
            return servers.enter_context(
                serving(create_stage_app(STAGES[name], load_stage(name, model_settings)))
            )

        yield url_of


@pytest.fixture(params=["local", "http"])
def open_stage(request, model_settings, served, monkeypatch):
    if request.param == "local":
        return lambda name: load_stage(name, model_settings)

    def remote(name):
        monkeypatch.setenv(url_variable(name), served(name))
        return RemoteStage(STAGES[name], Settings())

    return remote


def alike(one, other):
    """Equal, but for the rounding that a batch's shape brings."""
    if isinstance(one, dict):
        # A slight probability is left out, so it may be on one side only.
        return all(alike(one.get(key, 0.0), other.get(key, 0.0)) for key in {*one, *other})
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(alike, one, other))
    return one == (pytest.approx(other, abs=0.02) if isinstance(one, float) else other)


@pytest.mark.parametrize("name", STAGES)
def test_each_item_gets_its_own_answer_in_order(open_stage, exchanges, name):
    batch, expected = exchanges[name]
    answers = open_stage(name)(batch[::-1])[::-1]
    assert [type(answer) for answer in answers] == [STAGES[name].answer] * 2
    assert answers[0] != answers[1]
    assert alike([answer.model_dump() for answer in answers], [answer.model_dump() for answer in expected])


@pytest.mark.parametrize("name", STAGES)
def test_an_empty_batch_gets_an_empty_answer(open_stage, name):
    assert list(open_stage(name)([])) == []


@pytest.mark.parametrize("name", [name for name, row in STAGES.items() if row.built_from])
def test_a_stage_names_its_models_before_any_call(open_stage, name):
    models = open_stage(name).models
    assert models
    assert all(models.values())


def test_a_refusal_keeps_its_type_and_its_reason(open_stage):
    words = tuple(GivenWord(form="a", start=at, end=at + 1) for at in range(LONGEST_GIVEN_SENTENCE + 1))
    with pytest.raises(TooLarge, match=r"1,?000"):
        open_stage("parser")([ParseRequest(text="a" * len(words), lang="fr", words=words)])
