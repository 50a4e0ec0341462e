import subprocess
import sys

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.document import Options, Record
from rolecast_core.errors import StageUnavailable
from rolecast_core.trace import Translation
from rolecast_pipeline.routes import CORE_STAGES
from support.processes import environment


class Absent:
    @property
    def models(self):
        raise StageUnavailable("absent", "it was asked for its models.")

    def __call__(self, batch):
        raise StageUnavailable("absent", "it was called.")


def with_stages(settings, stages):
    return build_pipeline(settings, lambda name, stage: stages.get(name, stage))


def test_without_the_check_the_french_labeller_has_no_say_even_on_a_faulty_translation(model_settings):
    def mute(batch):
        return [Translation(text="", fault="empty") for _ in batch]

    mute.models = {"translator": "mute"}
    pipeline = with_stages(model_settings, {"french-srl": Absent(), "translator": mute})
    records = [
        Record(text="Elle a parlé au maire.", english="She spoke to the mayor."),
        Record(text="Il dort."),
    ]
    paired, faulty = pipeline.label(records, Options(check=False))
    [frame] = paired.sentences[0].frames
    assert [each.text for each in frame.arguments] == ["Elle", "au maire"]
    assert {each.source for each in (frame, *frame.arguments)} <= {"projected", "repaired"}
    assert (paired.method, paired.checked) == ("projection", False)
    assert (faulty.error, faulty.sentences[0].frames) == (None, ())


@pytest.mark.parametrize(("lang", "method"), [("fr", "projection"), ("fr", "direct"), ("en", "projection")])
def test_french_and_english_never_touch_the_hindi_english_stage(model_settings, lang, method):
    pipeline = with_stages(model_settings, {"hindi-english": Absent()})
    [document] = pipeline.label([Record(text="Paul dort.")], Options(lang=lang, method=method))
    assert document.error is None
    assert document.checked == ((lang, method) == ("fr", "projection"))


def test_hindi_english_needs_its_own_stage_and_no_other(model_settings):
    pipeline = with_stages(model_settings, dict.fromkeys(CORE_STAGES, Absent()))
    pipeline.probe(Options(lang="hi-en"))
    empty, text = pipeline.label([Record(text=" "), Record(text="wo kal aayega")], Options(lang="hi-en"))
    assert (empty.error.code, text.error, text.method, text.checked) == ("empty-text", None, "direct", False)


def test_a_process_that_serves_french_imports_none_of_hindi_english(stage_env):
    script = (
        "import sys, rolecast, rolecast.cli.main, rolecast_gateway.app;"
        "rolecast.dumps(rolecast.label('Il dort.', method='direct'), 'csv');"
        "print([name for name in sys.modules if name.startswith(('rolecast_hindi', 'sklearn'))])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment(stage_env), capture_output=True, text=True
    )
    assert run.stdout == "[]\n", run.stderr
