import pytest

from rolecast_core.document import Options, Record
from rolecast_hindi import folder


@pytest.fixture(scope="session")
def lexicon():
    return folder.load_lexicon(folder.SHIPPED)


@pytest.fixture
def explain(pipeline):
    return lambda text, **fields: pipeline.explain([Record(text=text, **fields)], Options(lang="hi-en"))[0]
