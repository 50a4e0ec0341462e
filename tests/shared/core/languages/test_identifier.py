import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.languages.identifier import likeliest


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Les syndicats refusent le projet depuis lundi.", "fr"),
        ("THE UNIONS HAVE REFUSED THE PLAN SINCE MONDAY", "en"),
        ("Die Gewerkschaften lehnen den Plan ab.", "de"),
        ("Los sindicatos rechazan el proyecto desde el lunes.", "es"),
        ("النقابات ترفض المشروع منذ يوم الاثنين", "ar"),
    ],
)
def test_a_plain_sentence_gets_its_language(text, lang):
    assert likeliest(text) == lang


@given(st.text(st.characters()))
def test_any_text_gets_one_of_the_languages_offered(text):
    assert likeliest(text, "fr", "en") in ("fr", "en")
