import pytest
from ablation import labelled, prepare, rule_rows

from rolecast.assembly import build_stages
from rolecast.corpora.typed_frames import parse_typed_line
from rolecast_core.document import Options, Record
from rolecast_core.offsets import as_offsets
from rolecast_projector.rules import RULES

REFERENCES = [
    parse_typed_line("Il faut partir. | faut need.01 ; ARG1 partir | partir leave.11", "1"),
    parse_typed_line(
        "Le maire répond aux députés. | répond answer.01 ; ARG0 Le maire ; ARG1 aux députés", "2"
    ),
]


@pytest.fixture(scope="module")
def cases(model_settings):
    return prepare(REFERENCES, build_stages(model_settings), model_settings.max_document_chars)


@pytest.mark.parametrize("check", [False, True])
def test_with_every_rule_it_labels_as_the_pipeline_does(cases, pipeline, check):
    documents = pipeline.label([Record(text=each.text) for each in REFERENCES], Options(check=check))

    assert list(map(as_offsets, labelled(cases, RULES, check=check))) == list(map(as_offsets, documents))


def test_a_rule_gains_only_where_it_has_work(cases):
    gains = {name: unchecked for name, unchecked, *_ in rule_rows(cases)}

    assert gains["`hidden-negation`"].startswith("+0.0")
    assert float(gains["`fixed-roleset`"].split()[0]) > 0
